//! Draws a replay as an animated SVG, from the side and from above.

use crate::course::{Course, LANE_WIDTH, Obstacle, RADIUS, TALL};
use crate::{FRAME, Replay};
use arcway::{DVec3, EventKind, Path, Pose, Result};

/// Pixels in a metre.
const SCALE: f64 = 10.0;
const STYLE: &str = "text{font:12px sans-serif;fill:#334155;text-anchor:middle}\
    .title{font-weight:bold;text-anchor:start}\
    polyline,line{fill:none;stroke-linejoin:round}\
    .lane{stroke:#94a3b8}.obstacle{fill:#475569}\
    .trail{stroke:#ea580c;stroke-width:1.5}\
    .ghost,.hero{stroke:#ea580c;stroke-linecap:round}.ghost{opacity:.22}.hero{stroke:#c2410c}";

struct View {
    title: &'static str,
    /// The world direction that is down the page.
    down: DVec3,
    /// Where on the page the title and the world's origin are.
    top: f64,
    origin: f64,
    /// How a lane looks from here.
    lane_style: String,
    labelled: &'static [EventKind],
}

pub fn draw(course: &Course, replay: &Replay) -> Result<String> {
    use EventKind::*;
    let side = View {
        title: "From the side",
        down: DVec3::NEG_Y,
        top: 24.0,
        origin: 160.0,
        lane_style: "stroke-width='2'".into(),
        labelled: &[Jumped, Landed, Fell],
    };
    let above = View {
        title: "From above",
        down: DVec3::X,
        top: 216.0,
        origin: 270.0,
        lane_style: format!("stroke-width='{}' opacity='.3'", 0.9 * LANE_WIDTH * SCALE),
        labelled: &[Blocked, Slid, Switched],
    };
    Ok(format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 960 420' width='960' height='420'>\n\
         <style>{STYLE}</style>\n<rect width='960' height='420' fill='#f8fafc'/>\n{}{}</svg>\n",
        side.draw(course, replay)?,
        above.draw(course, replay)?
    ))
}

impl View {
    fn draw(&self, course: &Course, replay: &Replay) -> Result<String> {
        let mut parts =
            vec![format!("<text class='title' x='20' y='{}'>{}</text>", self.top, self.title)];
        for lane in &course.lanes {
            parts.extend(self.lane(lane)?);
        }
        parts.extend(course.obstacles.0.iter().map(|obstacle| self.obstacle(obstacle)));
        let feet: Vec<_> = replay.poses.iter().map(|pose| pose.position).collect();
        parts.push(format!("<polyline class='trail' points='{}'/>", self.points(&feet)));
        parts.extend(replay.poses.iter().step_by(6).map(|pose| self.capsule("ghost", pose, "")));
        let mut labelled: Vec<_> =
            replay.events.iter().filter(|event| self.labelled.contains(&event.0)).collect();
        labelled.dedup_by(|next, last| (next.1.position.z - last.1.position.z).abs() < 1.0);
        parts.extend(labelled.iter().map(|(kind, pose)| self.label(*kind, pose)));
        parts.push(self.hero(&replay.poses));
        Ok(parts.join("\n") + "\n")
    }

    fn project(&self, point: DVec3) -> [f64; 2] {
        [20.0 + SCALE * point.z, self.origin + SCALE * point.dot(self.down)]
    }

    fn points(&self, points: &[DVec3]) -> String {
        let points = points.iter().map(|&point| self.project(point));
        points.map(|[x, y]| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
    }

    /// One line for each stretch of floor.
    fn lane(&self, lane: &Path) -> Result<Vec<String>> {
        let mut stretches = vec![Vec::new()];
        for distance in (0..=260).map(|step| lane.length() * f64::from(step) / 260.0) {
            match stretches.last_mut() {
                Some(stretch) if !lane.is_gap(distance)? => stretch.push(lane.position(distance)?),
                _ => stretches.push(Vec::new()),
            }
        }
        let line = |stretch: &Vec<DVec3>| {
            format!(
                "<polyline class='lane' {} points='{}'/>",
                self.lane_style,
                self.points(stretch)
            )
        };
        Ok(stretches.iter().filter(|stretch| !stretch.is_empty()).map(line).collect())
    }

    fn obstacle(&self, obstacle: &Obstacle) -> String {
        let [x, y] = self.project(obstacle.centre);
        let (across, down) = (SCALE * obstacle.half.z, SCALE * obstacle.half.dot(self.down).abs());
        let corner = if obstacle.is_round && self.down == DVec3::X { across } else { 0.0 };
        let (left, top, width, height) = (x - across, y - down, 2.0 * across, 2.0 * down);
        format!(
            "<rect class='obstacle' x='{left:.1}' y='{top:.1}' width='{width:.1}' \
             height='{height:.1}' rx='{corner:.1}'/>"
        )
    }

    fn label(&self, kind: EventKind, pose: &Pose) -> String {
        let ([x, y], text) = (self.project(pose.position), format!("{kind:?}").to_lowercase());
        // Neighbours take turns in two rows.
        let row = if matches!(kind, EventKind::Landed | EventKind::Switched) { 14.0 } else { 0.0 };
        let line = y.max(self.origin + if self.down == DVec3::X { 35.0 } else { 0.0 }) + 17.0 + row;
        format!(
            "<circle cx='{x:.1}' cy='{y:.1}' r='2.5' fill='#334155'/>\
             <line x1='{x:.1}' y1='{y:.1}' x2='{x:.1}' y2='{:.1}' stroke='#334155' opacity='.4'/>\
             <text x='{x:.1}' y='{line:.1}'>{text}</text>",
            line - 11.0
        )
    }

    /// The centres of the capsule's two ends: x1, y1, x2, y2.
    fn ends(&self, pose: &Pose) -> [f64; 4] {
        let end = |height| self.project(pose.position + pose.rotation * DVec3::Y * height);
        let ([x1, y1], [x2, y2]) = (end(RADIUS), end(TALL - RADIUS));
        [x1, y1, x2, y2]
    }

    fn capsule(&self, class: &str, pose: &Pose, inside: &str) -> String {
        let ([x1, y1, x2, y2], width) = (self.ends(pose), 2.0 * RADIUS * SCALE);
        format!(
            "<line class='{class}' stroke-width='{width}' x1='{x1:.1}' y1='{y1:.1}' x2='{x2:.1}' \
             y2='{y2:.1}'>{inside}</line>"
        )
    }

    fn hero(&self, poses: &[Pose]) -> String {
        let animations = ["x1", "y1", "x2", "y2"].iter().enumerate().map(|(index, name)| {
            let values: Vec<_> = poses.iter().map(|pose| format!("{:.1}", self.ends(pose)[index])).collect();
            format!(
                "<animate attributeName='{name}' dur='{:.2}s' repeatCount='indefinite' values='{}'/>",
                poses.len() as f64 * FRAME,
                values.join(";")
            )
        });
        self.capsule("hero", &poses[0], &animations.collect::<String>())
    }
}
