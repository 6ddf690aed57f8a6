//! `ArcwayNetwork3D` and `ArcwayNetwork2D`.

use crate::clock;
use crate::convert::Convert;
use crate::errors::{finite, in_range, invalid, report};
use crate::journey::Home;
use crate::layout::{COST, Grid, Layout, Settings, TWO_WAY, checked_cost, cost_of};
use crate::queries::{ArcwayPath2D, ArcwayPath3D};
use arcway::{MAX_SPEED, Path, Place, Result, RouteLeg};
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{Path2D, Path3D};
use godot::prelude::*;
use std::f64::consts::PI;
use std::rc::Rc;

const NOT_A_PLACE: &str = "is neither a point nor a dictionary with a path and a progress";

fn field<T: FromGodot>(dictionary: &VarDictionary, key: &str) -> Option<T> {
    dictionary.get(key)?.try_to_relaxed().ok()
}

/// The place that a dictionary gives, with its progress under `key`.
fn read_entry(layout: &Layout, entry: &VarDictionary, key: &str) -> Result<Place> {
    let parts = field::<Gd<Node>>(entry, "path").zip(field(entry, key));
    let (path, progress) = parts.ok_or(invalid("a place", NOT_A_PLACE))?;
    let direction = field(entry, "direction").unwrap_or(0);
    layout.place(path.instance_id(), finite("progress", progress)?, direction)
}

/// A script's place: a global point, or a dictionary.
pub fn read_place(grid: &Grid, layout: &Layout, place: &Variant) -> Result<Place> {
    let point = place.try_to::<Vector3>().map(Convert::widen);
    match point.or_else(|_| place.try_to::<Vector2>().map(Convert::widen)) {
        Ok(point) => layout.nearest(grid.to_world()?.inverse().transform_point3(point)),
        Err(_) => {
            let entry = place.try_to().map_err(|_| invalid("a place", NOT_A_PLACE))?;
            read_entry(layout, &entry, "progress")
        }
    }
}

fn write_entry(
    layout: &Layout,
    path: u32,
    direction: i32,
    distances: &[(&str, f64)],
) -> VarDictionary {
    let (member, mut entry) = (&layout.members[path as usize], VarDictionary::new());
    entry.set("path", &Gd::<Node>::try_from_instance_id(member.node).ok().to_variant());
    for &(key, distance) in distances {
        entry.set(key, member.build.progress(distance));
    }
    entry.set("direction", direction);
    entry
}

pub fn write_place(layout: &Layout, place: Place) -> VarDictionary {
    write_entry(layout, place.path, place.direction, &[("progress", place.distance)])
}

/// Choices wrap round, so -1 would not be the rightmost.
pub fn read_choices(choices: &PackedInt64Array) -> Result<Vec<u32>> {
    let choice =
        |&it: &i64| in_range("a choice", it as f64, 0.0, u32::MAX.into()).map(|_| it as u32);
    choices.as_slice().iter().map(choice).collect()
}

macro_rules! network_node {
    (
        $class:ident: $base:ident, $virtuals:ident, $notice:ident;
        $node:ident, $route:ident, $vector:ident, gap = $gap:literal
    ) => {
        /// Links the paths that are its children where they meet, and finds routes through them.
        ///
        /// A place is a global point, or a dictionary of `path`, `progress` and, if it matters, a
        /// `direction` of 1 or -1. A call that fails prints the cause and gives an empty answer.
        #[derive(GodotClass)]
        #[class(tool, init, base = $base)]
        pub struct $class {
            /// Every path may be travelled backwards too. Off, `set_path_two_way` decides for each.
            #[export]
            #[var(set)]
            two_way: bool,
            /// Links an end that lies part way along a path to it there.
            #[export]
            #[var(set)]
            #[init(val = true)]
            forks: bool,
            /// How far apart ends may be and still meet. Routes are bent across the gap.
            #[export]
            #[var(set)]
            #[init(val = $gap)]
            gap: f64,
            /// The sharpest turn from one path onto another.
            #[export(range = (0.0, 180.0, 0.1, radians_as_degrees))]
            #[var(set)]
            #[init(val = PI)]
            max_turn: f64,
            grid: Rc<Grid>,
            warning: Option<arcway::Error>,
            base: Base<$base>,
        }

        api! {
            setters {
                set_two_way(two_way: bool),
                set_forks(forks: bool),
                set_gap(gap: f64),
                set_max_turn(max_turn: f64),
            }

            impl $class {
                /// Builds it now. Otherwise it looks for edits once in a frame.
                #[func]
                fn rebuild(&self) {
                    self.grid.forget();
                    self.ask(|_| Ok(()));
                }

                /// What a unit of a path's length costs, as its metadata `arcway_cost`. `INF` closes it.
                #[func]
                fn set_path_cost(&self, mut path: Gd<$node>, cost: f64) {
                    if report(stringify!($class), checked_cost(cost)).is_some() {
                        path.set_meta(COST, &cost.to_variant());
                        self.grid.set_cost(path.instance_id(), cost);
                    }
                }

                /// That cost, which is 1 until it is set.
                #[func]
                fn get_path_cost(&self, path: Gd<$node>) -> f64 {
                    report(stringify!($class), cost_of(&path)).unwrap_or_default()
                }

                /// Lets one path be travelled backwards too, by its metadata `arcway_two_way`.
                #[func]
                fn set_path_two_way(&self, mut path: Gd<$node>, enabled: bool) {
                    path.set_meta(TWO_WAY, &enabled.to_variant());
                    self.grid.is_fresh.set(false);
                }

                /// The cheapest route between two places, or null if there is no way there.
                #[func]
                fn find_route(&self, from: Variant, to: Variant) -> Option<Gd<$route>> {
                    self.find_route_via(from, VarArray::from(&[to]), false)
                }

                /// The cheapest route through some places in order, or null. If `closed`, it returns to its start.
                #[func]
                fn find_route_via(&self, from: Variant, stops: VarArray, #[opt(default = false)] closed: bool) -> Option<Gd<$route>> {
                    self.route(|layout| {
                        let stops = stops.iter_shared().map(|stop| read_place(&self.grid, layout, &stop));
                        layout.route(read_place(&self.grid, layout, &from)?, &stops.collect::<Result<Vec<_>>>()?, closed)
                    })
                }

                /// The route that takes one choice at each fork, counted from the left, and ends at the fork after the last.
                #[func]
                fn get_route_by_choices(&self, from: Variant, choices: PackedInt64Array) -> Option<Gd<$route>> {
                    self.route(|layout| {
                        let from = read_place(&self.grid, layout, &from)?;
                        layout.network.route_by_choices(from, &read_choices(&choices)?).map(Some)
                    })
                }

                /// The route whose legs `get_route_legs` listed.
                #[func]
                fn get_route_from_legs(&self, legs: Array<VarDictionary>, #[opt(default = false)] closed: bool) -> Option<Gd<$route>> {
                    self.route(|layout| {
                        let leg = |leg| {
                            let (Place { path, distance: from, direction }, to) = (read_entry(layout, &leg, "from")?, read_entry(layout, &leg, "to")?);
                            Ok(RouteLeg { path, direction, from, to: to.distance })
                        };
                        let legs = legs.iter_shared().map(leg).collect::<Result<Vec<_>>>()?;
                        layout.network.route_from_legs(&legs, closed).map(Some)
                    })
                }

                /// Each stretch of a route that is on one path: its `path`, `from`, `to` and `direction`.
                #[func]
                fn get_route_legs(&self, route: Gd<$route>) -> Array<VarDictionary> {
                    self.ask_route(&route, |layout, route| {
                        let entry = |leg: RouteLeg| write_entry(layout, leg.path, leg.direction, &[("from", leg.from), ("to", leg.to)]);
                        Ok(route.route_legs().map(entry).collect())
                    })
                }

                /// The place at a distance on a route. On a junction it is the way on.
                #[func]
                fn get_place(&self, route: Gd<$route>, distance: f64) -> VarDictionary {
                    self.ask_route(&route, |layout, route| Ok(write_place(layout, route.place_at(distance.clamp(0.0, route.length()))?)))
                }

                /// The first distance on a route, from `after` on, at which it passes a place, or -1.
                #[func]
                fn get_distance_at_place(&self, route: Gd<$route>, place: Variant, #[opt(default = 0.0)] after: f64) -> f64 {
                    self.ask_route(&route, |layout, route| route.distance_at_place(read_place(&self.grid, layout, &place)?, after)).unwrap_or(-1.0)
                }

                /// The place on any path that is nearest to a global point, with its `position`.
                #[func]
                fn get_closest_place(&self, point: $vector) -> VarDictionary {
                    self.ask(|layout| {
                        let to_world = self.grid.to_world()?;
                        let nearest = layout.network.nearest(to_world.inverse().transform_point3(point.widen()))?;
                        let mut place = write_place(layout, nearest.place);
                        place.set("position", $vector::narrow(to_world.transform_point3(nearest.position)));
                        Ok(place)
                    })
                }

                /// The place of the next junction at or ahead of a place, with its `id`, its `exit_count`
                /// and how far `ahead` it is. It is empty on a closed path that meets nothing.
                #[func]
                fn get_next_junction(&self, place: Variant) -> VarDictionary {
                    self.ask(|layout| {
                        let junction = layout.network.next_junction(read_place(&self.grid, layout, &place)?)?;
                        Ok(junction.map_or_else(VarDictionary::new, |junction| {
                            let mut place = write_place(layout, junction.place);
                            place.set("id", junction.id);
                            place.set("exit_count", junction.exit_count);
                            place.set("ahead", junction.ahead);
                            place
                        }))
                    })
                }

                /// The places where the ways on from that junction start, from left to right.
                #[func]
                fn get_exits(&self, place: Variant) -> Array<VarDictionary> {
                    self.ask(|layout| {
                        let exits = layout.network.exits(read_place(&self.grid, layout, &place)?)?;
                        Ok(exits.map(|exit| write_place(layout, exit)).collect())
                    })
                }

                /// Junctions are numbered from 0 to one less than this. An end that meets nothing is one too.
                #[func]
                fn get_junction_count(&self) -> i64 {
                    self.ask(|layout| Ok(layout.network.junction_count() as i64))
                }

                /// Where a junction is, in global coordinates.
                #[func]
                fn get_junction_position(&self, junction: u32) -> $vector {
                    self.ask(|layout| {
                        let position = layout.network.junction_position(junction)?;
                        Ok($vector::narrow(self.grid.to_world()?.transform_point3(position)))
                    })
                }
            }
        }

        impl $class {
            /// The network that a node's parent is in, and that parent.
            pub fn home_of(node: &Node) -> Result<Home> {
                let path = node.get_parent().ok_or(invalid("the parent", "is not a path"))?;
                let network = path.get_parent().and_then(|parent| parent.try_cast::<Self>().ok());
                let network = network.ok_or(invalid("its path", concat!("is not a child of an ", stringify!($class))))?;
                Ok((network.bind().grid.clone(), path.instance_id()))
            }

            fn apply(&mut self) -> Result<()> {
                let gap = in_range("gap", self.gap, 0.0, MAX_SPEED)?;
                let max_turn = in_range("max_turn", self.max_turn, 0.0, MAX_SPEED)?;
                self.grid.settings.set(Settings { two_way: self.two_way, forks: self.forks, gap, max_turn });
                self.grid.is_fresh.set(false);
                Ok(())
            }

            fn ask<T: Default>(&self, question: impl FnOnce(&Layout) -> Result<T>) -> T {
                report(stringify!($class), self.grid.layout().and_then(|layout| question(&layout))).unwrap_or_default()
            }

            fn ask_route<T: Default>(&self, route: &Gd<$route>, question: impl FnOnce(&Layout, &Path) -> Result<T>) -> T {
                self.ask(|layout| question(layout, &layout.own(route.bind().path()?)?))
            }

            fn route(&self, find: impl FnOnce(&Layout) -> Result<Option<Path>>) -> Option<Gd<$route>> {
                self.ask(|layout| {
                    let to_world = self.grid.to_world()?;
                    Ok(find(layout)?.and_then(|route| $route::placed(route, to_world)))
                })
            }
        }

        #[godot_api]
        impl $virtuals for $class {
            fn on_notification(&mut self, what: $notice) {
                match what {
                    $notice::ENTER_TREE => {
                        self.grid.node.set(Some(self.base().instance_id()));
                        report(stringify!($class), self.apply());
                        self.base_mut().set_process_internal(true);
                        self.base_mut().set_physics_process_internal(true);
                    }
                    $notice::INTERNAL_PROCESS if clock::is_editor() => {
                        self.grid.is_fresh.set(false);
                        let warning = self.grid.layout().err();
                        if std::mem::replace(&mut self.warning, warning) != warning {
                            self.base_mut().update_configuration_warnings();
                        }
                    }
                    $notice::INTERNAL_PROCESS | $notice::INTERNAL_PHYSICS_PROCESS | $notice::CHILD_ORDER_CHANGED => {
                        self.grid.is_fresh.set(false);
                    }
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.warning.iter().map(|error| GString::from(&format!("There is no network: {error}."))).collect()
            }
        }
    };
}

network_node! {
    ArcwayNetwork3D: Node3D, INode3D, Node3DNotification;
    Path3D, ArcwayPath3D, Vector3, gap = 0.05
}

network_node! {
    ArcwayNetwork2D: Node2D, INode2D, CanvasItemNotification;
    Path2D, ArcwayPath2D, Vector2, gap = 2.0
}
