extends "suite.gd"
## Networks, and followers that ride their routes.

const FORK := Vector3(0, 0, -20)
const BEND := Vector3(15, 0, -40)
const MERGE := Vector3(0, 0, -60)
const FINISH := Vector3(0, 0, -80)

var city := ArcwayNetwork3D.new()
var streets: Array[Path3D] = []
var heard: Array[String] = []
var car: ArcwayFollow3D


## 20 along -z, then 40 straight on or 50 round to the right, and then 20 more. The car goes at 4.
func _ready() -> void:
	add_child(city)
	_street([Vector3.ZERO, FORK])
	_street([FORK, MERGE])
	_street([FORK, BEND, MERGE])
	_street([MERGE, FINISH])
	car = follow(streets[0], 4)
	car.process_callback = ArcwayFollow3D.PROCESS_CALLBACK_MANUAL
	car.junction_reached.connect(
		func(id: int) -> void: heard.append("at %d" % roundi(-city.get_junction_position(id).z))
	)
	car.marker_reached.connect(func(_marker: Node) -> void: heard.append("marker"))
	car.ended.connect(func() -> void: heard.append("end"))


func _street(points: Array[Vector3]) -> Path3D:
	var street := polyline(points)
	street.reparent(city)
	streets.append(street)
	return street


func _on(street: int, progress: float) -> Dictionary:
	return {"path": streets[street], "progress": progress}


func _paths(places: Array[Dictionary]) -> Array:
	return places.map(func(place: Dictionary) -> int: return streets.find(place.path))


func test_a_route_is_a_path_and_no_way_is_null() -> void:
	var route := city.find_route(_on(0, 5), Vector3(3, 0, -70))
	near(route.get_length(), 65)
	at(route.sample(20), Vector3(0, 0, -25))
	same(city.get_place(route, 20), {"path": streets[1], "progress": 5.0, "direction": 1})
	near(city.get_distance_at_place(route, _on(3, 2)), 57)
	same(city.get_distance_at_place(route, _on(2, 2)), -1.0)
	same(city.find_route(FINISH, Vector3.ZERO), null)
	city.two_way = true
	near(city.find_route(FINISH, Vector3.ZERO).get_length(), 80)


func test_costs_stops_choices_and_legs_each_give_the_detour() -> void:
	var by_stop := city.find_route_via(_on(0, 0), [BEND, FINISH])
	var by_choice := city.get_route_by_choices(_on(0, 0), [1])
	var by_legs := city.get_route_from_legs(city.get_route_legs(by_stop))
	city.set_path_cost(streets[1], 1.3)
	for route: ArcwayPath3D in [by_stop, by_choice, by_legs, city.find_route(_on(0, 0), FINISH)]:
		same(_paths(city.get_route_legs(route)), [0, 2, 3])
	city.rebuild()
	near(city.find_route(_on(0, 0), FINISH).get_length(), 90)
	same([city.get_path_cost(streets[0]), city.get_path_cost(streets[1])], [1.0, 1.3])
	city.set_path_cost(streets[3], INF)
	same(city.find_route(_on(0, 0), FINISH), null)


func test_junctions_and_the_closest_place_are_global() -> void:
	city.transform = Transform3D(Basis(Vector3.UP, 1).scaled(Vector3.ONE * 2), Vector3(5, 6, 7))
	var fork := city.get_next_junction(_on(0, 5))
	same([city.get_junction_count(), fork.exit_count], [4, 2])
	near(fork.ahead, 30, 1e-4)
	at(city.get_junction_position(fork.id), city.to_global(FORK))
	same(_paths(city.get_exits(_on(0, 5))), [1, 2])
	var closest := city.get_closest_place(city.to_global(Vector3(-3, 0, -30)))
	same(closest.path, streets[1])
	near(closest.progress, 10, 1e-4)
	at(closest.position, city.to_global(Vector3(0, 0, -30)))
	at(city.find_route(_on(0, 0), _on(2, 40)).sample(90), city.to_global(BEND))


func test_settings_reach_the_network() -> void:
	_street([Vector3(0.2, 0, -10), Vector3(30, 0, -10)])
	same(city.find_route(_on(0, 0), _on(4, 5)), null)
	city.gap = 0.3
	near(city.find_route(_on(0, 0), _on(4, 5)).get_length(), 15, 0.2)
	same(city.find_route(_on(4, 5), FINISH), null)
	city.set_path_two_way(streets[4], true)
	near(city.find_route(_on(4, 5), FINISH).get_length(), 75, 0.2)
	city.max_turn = 1
	same(city.find_route(_on(0, 0), _on(4, 5)), null)
	city.max_turn = PI
	city.forks = false
	same(city.find_route(_on(0, 0), _on(4, 5)), null)


func test_a_car_goes_to_a_point_and_signals_what_it_passes() -> void:
	mark(streets[1], 20)
	same(car.get_route(), null)
	check(car.route_to(Vector3(3, 0, -70)))
	car.advance(8)
	same(car.get_place().path, streets[1])
	near(car.get_place().progress, 12)
	near(car.get_route().get_length(), 70)
	car.advance(20)
	at(car.global_position, Vector3(0, 0, -70))
	same(heard, ["at 20", "marker", "at 60", "end"])
	car.leave_route()
	car.advance(6)
	at(car.global_position, Vector3(0, 0, -4))


func test_with_no_way_there_it_goes_on_as_it_was() -> void:
	city.set_path_cost(streets[3], INF)
	check(not car.route_to(FINISH))
	car.advance(6)
	at(car.global_position, Vector3(0, 0, -4))


func test_a_car_that_is_routed_in_every_frame_loses_nothing() -> void:
	city.set_path_cost(streets[1], INF)
	var twin := follow(streets[0], 4)
	twin.h_offset = 1
	car.h_offset = 1
	twin.route_to(FINISH)
	car.junction_reached.connect(func(_id: int) -> void: car.route_to(FINISH))
	for frame in 22 * 16:
		car.route_to(FINISH)
		car.advance(0.0625)
		twin.advance(0.0625)
		at(car.global_position, twin.global_position)
	car.advance(1)
	same(heard, ["at 20", "at 60", "end"])


func test_a_car_in_a_lane_does_not_jump_however_late_it_changes_its_mind() -> void:
	car.h_offset = 1.5
	for step in 32:
		car.leave_route()
		car.take_turns([1])
		car.travel(15 + step / 4.0)
		var before := car.global_position
		car.take_turns([0])
		at(car.global_position, before)


func test_it_is_posed_in_the_world_from_a_turned_and_scaled_parent() -> void:
	streets[0].transform = Transform3D(Basis(Vector3.UP, PI / 2).scaled(Vector3.ONE * 2), FORK)
	streets[0].curve.set_point_position(0, Vector3(-10, 0, 0))
	streets[0].curve.set_point_position(1, Vector3.ZERO)
	car.take_turns([1])
	car.advance(32.5 / 4)
	at(car.global_position, (FORK + BEND) / 2)
	at(-car.global_basis.z.normalized(), Vector3(0.6, 0, -0.8))


func test_an_accelerating_car_brakes_for_a_light_and_then_for_its_goal() -> void:
	car.drive = ArcwayFollow3D.DRIVE_ACCELERATE
	car.target_speed = 12
	car.route_to(_on(1, 30))
	car.advance(0.5)
	check(car.route_to(FINISH) and car.stop_at_place(_on(1, 2)))
	check(not car.stop_at_place(_on(2, 2)))
	for rest: float in [22, 80]:
		for frame in 200:
			var before := car.speed
			car.advance(0.1)
			check(before - car.speed <= 0.1 * car.braking + 1e-6, "it brakes too hard")
		near(car.global_position.z, -rest)
		car.clear_stop()
	same(heard, ["at 20", "at 60", "end"])


func test_from_its_goal_it_turns_round() -> void:
	city.two_way = true
	car.route_to(_on(1, 10))
	car.advance(10)
	car.route_to(Vector3.ZERO)
	car.advance(5)
	at(car.global_position, Vector3(0, 0, -10))
	at(car.global_basis.z, Vector3.FORWARD)


func test_a_wanderer_takes_every_open_street_and_never_jumps_or_ends() -> void:
	seed(1)
	city.set_path_cost(_street([FORK, Vector3(-9, 0, -40), MERGE]), INF)
	city.two_way = true
	car.wander = true
	var visited := {}
	for frame in 2000:
		var before := car.global_position
		car.advance(0.5)
		at(car.global_position, before, 2.001)
		visited[streets.find(car.get_place().path)] = true
		check(car.get_length() < 150, "the route grows")
	car.advance(1000)
	check(visited.has_all([0, 1, 2, 3]) and not visited.has(4) and "end" not in heard)


func test_a_wanderer_waits_at_closed_streets_until_one_opens() -> void:
	city.set_path_cost(streets[1], INF)
	city.set_path_cost(streets[2], INF)
	car.wander = true
	car.advance(9)
	at(car.global_position, FORK)
	city.set_path_cost(streets[1], 1)
	car.advance(1)
	at(car.global_position, FORK + Vector3.FORWARD * 4)


func test_a_car_keeps_its_way_through_an_edit_in_every_frame() -> void:
	mark(streets[2], 25)
	car.take_turns([1])
	for frame in 100:
		var before := car.global_position
		streets[2].curve.set_point_position(1, BEND + Vector3.RIGHT * 0.02 * frame)
		await frames(1)
		car.advance(0.25)
		at(car.global_position, before, 1.03)
	same(heard, ["at 20", "marker", "at 60", "end"])


func test_a_car_rides_a_moving_network_and_finds_another_way_when_a_street_goes() -> void:
	car.route_to(FINISH)
	var route := car.get_route()
	car.advance(2)
	city.transform = Transform3D(Basis(Vector3.UP, 1), Vector3(5, 6, 7))
	await frames(1)
	same(city.get_place(route, 30).path, streets[1])
	streets[1].free()
	car.advance(37 / 4.0)
	at(car.global_position, city.to_global(BEND))
	refuses("as it is now", func() -> void: car.ride(route))


func test_a_car_is_routed_as_its_street_arrives_and_goes_on_when_the_network_comes_back() -> void:
	city.transform = Transform3D(Basis(Vector3.UP, 1).scaled(Vector3.ONE * 2), Vector3(5, 6, 7))
	same(city.get_junction_count(), 4)
	var drive := polyline([Vector3(0, 0, 10), Vector3.ZERO])
	remove_child(drive)
	var van := follow(drive, 4)
	van.ready.connect(func() -> void: check(van.route_to(city.to_global(BEND))))
	city.add_child(drive)
	car.take_turns([1])
	remove_child(city)
	add_child(city)
	van.advance(99)
	car.advance(22.5)
	at(van.global_position, city.to_global(BEND))
	at(car.global_position, city.to_global(BEND))


func test_a_lap_is_ridden_from_where_the_car_is() -> void:
	_street([MERGE, Vector3(-15, 0, -40), FORK])
	var other := follow(streets[1], 4)
	other.progress = 10
	other.ride(city.find_route_via(_on(1, 0), [], true))
	other.advance(25)
	at(other.global_position, Vector3(0, 0, -40))
	same(other.lap, 1)


func test_a_crowd_takes_routes_and_wanders() -> void:
	var crowd := ArcwayCrowd3D.new()
	crowd.multimesh = MultiMesh.new()
	crowd.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	crowd.multimesh.instance_count = 4
	crowd.speed = 4
	streets[0].add_child(crowd)
	var junctions := record(crowd.junction_reached)
	var ends := record(crowd.ended)
	var position_of := func(index: int) -> Vector3:
		var floats := crowd.multimesh.buffer.slice(12 * index)
		return Vector3(floats[3], floats[7], floats[11])
	check(crowd.route_to(1, BEND) and not crowd.route_to(2, Vector3.ZERO))
	crowd.ride(3, city.find_route(_on(3, 0), FINISH))
	refuses("index", func() -> void: crowd.route_to(4, FINISH))
	crowd.advance(11)
	for index in 4:
		at(position_of.call(index), [Vector3(0, 0, -4), BEND, Vector3(0, 0, -14), FINISH][index])
	same([junctions, ends], [[1], [1, 3]])
	near(crowd.get_progresses()[1], 45)

	city.two_way = true
	crowd.wander = true
	crowd.multimesh.instance_count = 50
	for frame in 200:
		crowd.advance(1)
		var point: Vector3 = position_of.call(49)
		at(city.get_closest_place(point).position, point)
	check(ends.size() == 2 and junctions.count(49) > 10)


func test_a_sprite_takes_a_fork_in_2d() -> void:
	var maze := ArcwayNetwork2D.new()
	add_child(maze)
	for end: Vector2 in [Vector2(200, 0), Vector2(0, 100)]:
		var path := Path2D.new()
		path.curve = Curve2D.new()
		path.curve.add_point(Vector2.ZERO)
		path.curve.add_point(end)
		path.position = Vector2(end.y, 0)
		maze.add_child(path)
	var sprite := ArcwayFollow2D.new()
	sprite.speed = 100
	maze.get_child(0).add_child(sprite)
	var junctions := record(sprite.junction_reached)
	sprite.take_turns([1])
	await frames(90)
	near(sprite.position.distance_to(Vector2(100, 50)), 0, 2)
	near(sprite.rotation, PI / 2)
	same(maze.get_junction_position(junctions[0]), Vector2(100, 0))
	near(maze.find_route(Vector2.ZERO, Vector2(90, 60)).get_length(), 160)


func test_bad_calls_say_why() -> void:
	var stray := follow(line())
	refuses("not a child of an ArcwayNetwork3D", func() -> void: stray.route_to(FINISH))
	refuses("neither a point", func() -> void: city.find_route("home", FINISH))
	var elsewhere := {"path": stray.get_parent(), "progress": 0}
	refuses("not one of the network's", func() -> void: car.route_to(elsewhere))
	refuses("a choice", func() -> void: car.take_turns([-1]))
	refuses("cost", func() -> void: city.set_path_cost(streets[0], -1))
	refuses("gap", func() -> void: city.gap = NAN)
	same(car.get_route(), null)
