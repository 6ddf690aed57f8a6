extends "suite.gd"


func test_a_view_answers_in_global_coordinates_and_follows_its_node() -> void:
	var node := polyline([Vector3.ZERO, Vector3(0, 0, -10), Vector3(10, 0, -10)])
	var path := ArcwayPath3D.of(node)
	near(path.get_length(), 20)
	node.position = Vector3(0, 5, 0)
	node.rotation.y = PI
	node.scale = Vector3(2, 2, 2)
	near(path.get_length(), 40)
	near(path.get_point_offset(1), 20)
	near(path.sample_parameter(20), 1)
	at(path.sample(25), Vector3(-5, 5, 20))
	at(path.sample(99), Vector3(-20, 5, 20))
	at(path.sample_forward(5), Vector3.BACK)
	at(-path.sample_with_rotation(25).basis.z, Vector3.LEFT)
	near(path.get_closest_offset(Vector3(1, 0, 7)), 7)
	at(path.get_closest_point(Vector3(1, 0, 7)), Vector3(0, 5, 7))
	near(path.get_closest_offset_within(Vector3(-9, 5, 19), 5, 3), 8)
	at(path.get_coordinates(Vector3(1, 7, 7)), Vector3(7, -1, 2))
	at(path.sample_beside(7, -1, 2), Vector3(1, 7, 7))
	near(path.get_crossings(Vector3(-3, 0, 0), Vector3.RIGHT)[0], 23)
	near(path.get_reach(17, 5), 24, 1e-4)
	same(path.get_reach(17, 500), -1.0)
	same(path.tessellate(0.01).size(), 3)
	at(-path.look_at(0, Vector3(9, 5, 0)).basis.z, Vector3.RIGHT)
	at(-path.look_along(20, 2, 2).basis.z, Vector3(-1, 0, 1).normalized())
	node.free()
	refuses("has been freed", path.get_length)


func test_batches_give_what_single_calls_do() -> void:
	var path := ArcwayPath3D.from_curve(bends().curve)
	var distances := path.tessellate(0.01, 1)
	var points := path.sample_many(distances)
	var forwards := path.sample_forwards(distances)
	var transforms := path.sample_transforms(distances)
	var found := path.get_closest_offsets(points)
	for index in distances.size():
		same(points[index], path.sample(distances[index]))
		same(forwards[index], path.sample_forward(distances[index]))
		same(transforms[index], path.sample_with_rotation(distances[index]))
		near(found[index], distances[index], 1e-4)


func test_a_closed_path_in_2d() -> void:
	var corners := PackedVector2Array()
	for corner in 64:
		corners.append(Vector2.from_angle(TAU * corner / 64) * 50)
	var ring := ArcwayPath2D.from_waypoints(corners, true)
	check(ring.is_closed())
	near(ring.get_length(), TAU * 50, 0.01)
	near(ring.sample_curvature(10).length(), 0.02, 1e-3)
	near(ring.sample(ring.get_length() + 3).distance_to(ring.sample(3)), 0)
	near(ring.get_shortest_way(1, ring.get_length() - 1), -2)
	near(ArcwayPath2D.from_polyline(corners).get_length(), 6300 * sin(PI / 64), 1e-3)


func test_bad_input_names_its_cause() -> void:
	refuses("curve is null", func() -> void: ArcwayPath3D.from_curve(null))
	refuses("fewer than two points", func() -> void: ArcwayPath3D.from_curve(Curve3D.new()))
	refuses("is empty", func() -> void: ArcwayPath3D.new().sample(0))
	var path := ArcwayPath3D.of(line())
	refuses("distance is not finite", path.sample.bind(NAN))
	refuses("not finite", path.get_closest_offset.bind(Vector3.INF))
