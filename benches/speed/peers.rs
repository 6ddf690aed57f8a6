//! Other libraries, each used as its own documentation suggests. Both are 2D, so they get x and z.

use crate::support::oracle::Bezier;
use arcway::DVec3;
use kurbo::{
    CubicBez, ParamCurve, ParamCurveArclen, ParamCurveExtrema, ParamCurveNearest, Point, Rect,
};
use lyon_algorithms::measure::{PathMeasurements, PathSampler, SampleType};

pub struct Kurbo {
    cubics: Vec<CubicBez>,
    starts: Vec<f64>,
    boxes: Vec<Rect>,
    accuracy: f64,
}

impl Kurbo {
    pub fn new(track: &[Bezier], accuracy: f64) -> Self {
        let cubic = |controls: &Bezier| {
            let [a, b, c, d] = controls.map(|control| Point::new(control.x, control.z));
            CubicBez::new(a, b, c, d)
        };
        let cubics: Vec<_> = track.iter().map(cubic).collect();
        let starts = cubics
            .iter()
            .scan(0.0, |end, cubic| Some(std::mem::replace(end, *end + cubic.arclen(accuracy))));
        Self {
            starts: starts.collect(),
            boxes: cubics.iter().map(CubicBez::bounding_box).collect(),
            cubics,
            accuracy,
        }
    }

    pub fn position(&self, distance: f64) -> DVec3 {
        let index = self.starts[1..].partition_point(|&start| start <= distance);
        let point = self.cubics[index]
            .eval(self.cubics[index].inv_arclen(distance - self.starts[index], self.accuracy));
        DVec3::new(point.x, 0.0, point.y)
    }

    /// Solves the cubic with the nearest box first, then each whose box could still be nearer.
    pub fn gap(&self, point: DVec3, squared_gaps: &mut Vec<f64>) -> f64 {
        let outside = |low: f64, high: f64, at: f64| (low - at).max(at - high).max(0.0);
        let squared = |bounds: &Rect| {
            let (x, y) =
                (outside(bounds.x0, bounds.x1, point.x), outside(bounds.y0, bounds.y1, point.z));
            x * x + y * y
        };
        squared_gaps.clear();
        squared_gaps.extend(self.boxes.iter().map(squared));
        let solve = |index: usize| {
            self.cubics[index].nearest(Point::new(point.x, point.z), self.accuracy).distance_sq
        };
        let lower = |best: (usize, f64), (index, &gap): (usize, &f64)| {
            if gap < best.1 { (index, gap) } else { best }
        };
        let first = squared_gaps.iter().enumerate().fold((0, f64::INFINITY), lower).0;
        let mut least = solve(first);
        for (index, &gap) in squared_gaps.iter().enumerate() {
            if gap < least && index != first {
                least = least.min(solve(index));
            }
        }
        least.sqrt()
    }
}

pub struct Lyon {
    path: lyon_algorithms::path::Path,
    measurements: PathMeasurements,
}

impl Lyon {
    pub fn new(track: &[Bezier], tolerance: f64) -> Self {
        let point =
            |control: DVec3| lyon_algorithms::math::point(control.x as f32, control.z as f32);
        let mut builder = lyon_algorithms::path::Path::builder();
        builder.begin(point(track[0][0]));
        for cubic in track {
            builder.cubic_bezier_to(point(cubic[1]), point(cubic[2]), point(cubic[3]));
        }
        builder.end(false);
        let path = builder.build();
        Self { measurements: PathMeasurements::from_path(&path, tolerance as f32), path }
    }

    pub fn sampler(&self) -> impl FnMut(f64) -> DVec3 {
        let mut sampler: PathSampler<_, ()> =
            self.measurements.create_sampler(&self.path, SampleType::Distance);
        move |distance| {
            let point = sampler.sample(distance as f32).position();
            DVec3::new(point.x.into(), 0.0, point.y.into())
        }
    }
}
