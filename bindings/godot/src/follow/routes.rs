//! What the follower nodes do in a network.

macro_rules! routes {
    ($class:ident, $network:ident, $route:ident) => {
        #[godot_api(secondary)]
        impl $class {
            /// Goes the cheapest way to a global point or another place of its path's network, and
            /// stops wandering. False if there is no way there, and then it goes on as it was.
            #[func]
            fn route_to(&mut self, place: Variant) -> bool {
                let may_turn = self.rider.may_turn();
                let is_found =
                    self.on_journey(concat!(stringify!($class), ".route_to"), |rider, journey| {
                        let goal = read_place(journey.grid(), &journey.layout, &place)?;
                        rider.route_to(journey, goal, may_turn)
                    });
                self.wander &= !is_found;
                is_found
            }

            /// Takes one choice at each fork ahead, counted from the left, and goes on to the fork after the last.
            #[func]
            fn take_turns(&mut self, choices: PackedInt64Array) {
                self.on_journey(concat!(stringify!($class), ".take_turns"), |rider, journey| {
                    rider.take(journey, &read_choices(&choices)?).map(|()| true)
                });
            }

            /// Takes any route of its path's network, such as a lap: from where it is if the route passes
            /// there, and otherwise from its start. It stops wandering.
            #[func]
            fn ride(&mut self, route: Gd<$route>) {
                let is_on = self
                    .on_journey(concat!(stringify!($class), ".ride"), |rider, journey| {
                        rider.ride(journey, route.bind().path()?).map(|()| true)
                    });
                self.wander &= !is_on;
            }

            /// Rests where its route next passes a place, until `clear_stop`. False if it does not pass there.
            #[func]
            fn stop_at_place(&mut self, place: Variant) -> bool {
                let context = concat!(stringify!($class), ".stop_at_place");
                report(context, self.driven()).is_some()
                    && self.on_journey(context, |rider, journey| {
                        let place = read_place(journey.grid(), &journey.layout, &place)?;
                        let stop =
                            journey.route().distance_at_place(place, rider.follower.distance)?;
                        stop.map_or(Ok(false), |stop| {
                            rider.follower.stop_at(journey.route(), stop).map(|()| true)
                        })
                    })
            }

            /// Goes back to the start of its own path, and stops wandering.
            #[func]
            fn leave_route(&mut self) {
                self.wander = false;
                self.rider.leave(0.0);
                report(concat!(stringify!($class), ".leave_route"), self.apply());
                self.base_mut().reset_physics_interpolation();
            }

            /// The route that it is on, along which `progress` then counts, or null while it is on its own path.
            #[func]
            fn get_route(&mut self) -> Option<Gd<$route>> {
                self.rider.sync().ok()?;
                let journey = self.rider.journey.as_ref()?;
                $route::placed(journey.route().clone(), journey.grid().to_world().ok()?)
            }

            /// The `path` that it has come to, its `progress` on that, and the `direction` of its route there.
            #[func]
            fn get_place(&mut self) -> VarDictionary {
                let place = self.rider.sync().and_then(|_| match &self.rider.journey {
                    Some(journey) => Ok(write_place(
                        &journey.layout,
                        journey.route().place_at(self.rider.follower.distance)?,
                    )),
                    None => {
                        let (grid, parent) = $network::home_of(&self.base())?;
                        let layout = grid.layout()?;
                        Ok(write_place(&layout, layout.place(parent, self.rider.progress(), 1)?))
                    }
                });
                report(concat!(stringify!($class), ".get_place"), place).unwrap_or_default()
            }
        }

        impl $class {
            fn on_journey(
                &mut self,
                context: &str,
                change: impl FnOnce(&mut Rider, &Journey) -> Result<bool>,
            ) -> bool {
                let node = self.node().clone();
                let is_done =
                    report(context, self.rider.on_journey(|| $network::home_of(&node), change))
                        == Some(true);
                if is_done {
                    report(context, self.apply());
                }
                is_done
            }

            /// Makes sure of the way ahead for a step of `delta` seconds.
            #[inline]
            fn plan_ahead(&mut self, delta: f64) -> Result<()> {
                if self.wander && !self.is_in_editor {
                    let speed = self.get_speed().abs().max(self.target_speed.abs());
                    let ahead = self.look_ahead
                        + speed * self.speed_scale * in_range("delta", delta, 0.0, f64::MAX)?;
                    let node = self.node().clone();
                    self.rider.wander(|| $network::home_of(&node), ahead)?;
                }
                if self.rider.journey.is_some() && self.drive == Self::DRIVE_ACCELERATE {
                    self.driven()?;
                    self.rider.brake_for_end(self.wander)?;
                }
                Ok(())
            }
        }
    };
}
