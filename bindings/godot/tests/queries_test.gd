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
		same(path.sample_curvatures(distances)[index], path.sample_curvature(distances[index]))
		same(path.sample_parameters(distances)[index], path.sample_parameter(distances[index]))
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


func test_each_way_to_make_a_path_has_the_length_of_its_shape() -> void:
	var elbow := PackedVector3Array([Vector3.ZERO, Vector3(0, 0, -10), Vector3(10, 0, -10)])
	near(ArcwayPath3D.from_polyline(elbow, false, 2).get_length(), 16 + PI)
	near(ArcwayPath3D.from_corners(elbow, [0, 4, 0]).get_length(), 12 + TAU)
	at(ArcwayPath3D.from_quadratics(elbow).sample_forward(99), Vector3.RIGHT)
	var rounded := ArcwayPath3D.from_waypoints(elbow, false, ArcwayPath3D.SMOOTHING_MIDPOINTS)
	check(rounded.get_closest_point(elbow[1]).distance_to(elbow[1]) > 1, "inside the corner")
	var controls := PackedVector3Array([Vector3.ZERO, Vector3.UP, Vector3.UP, Vector3.UP * 7])
	near(ArcwayPath3D.from_cubics(controls).get_length(), 7)
	var helix := ArcwayPath3D.from_arc(Vector3.ZERO, Vector3.UP, Vector3(3, 0, 0), 1, 4)
	near(helix.get_length(), 5)
	at(helix.sample(5), Vector3(3, 4, 0).rotated(Vector3.UP, 1))
	var ring := ArcwayPath2D.from_arc(Vector2.ZERO, Vector2(50, 0), TAU)
	check(ring.is_closed() and ring.get_bounds().size.distance_to(Vector2(100, 100)) < 1e-3)
	near(ring.sample(50).distance_to(Vector2(50, 0).rotated(1)), 0, 1e-4)
	near(ring.offset(10).get_length(), TAU * 40, 0.01)
	near(ArcwayPath2D.from_curve(ring.to_curve()).get_length(), TAU * 50, 1e-3)
	var noisy := PackedVector2Array()
	for index in 500:
		noisy.append(ring.sample(index * 0.2) + Vector2.from_angle(index * 2.4) * 0.05)
	near(ArcwayPath2D.from_recording(noisy, 0.05).get_length(), 99.8, 0.3)
	var goal := Transform3D(Basis.from_euler(Vector3(0, 1, 0.5)), Vector3(-9, 2, -20))
	var link := ArcwayPath3D.from_link(Transform3D.IDENTITY, goal)
	for path: ArcwayPath3D in [link, ArcwayPath3D.from_curve(link.to_curve())]:
		at(path.sample_with_rotation(99) * Vector3.ONE, goal * Vector3.ONE, 1e-3)


func test_copies_of_a_view_stay_in_the_world_and_a_node_follows_their_curve() -> void:
	var node := bends()
	node.curve.set_point_tilt(1, 0.4)
	node.transform = Transform3D(Basis(Vector3.UP, 1), Vector3(5, 6, 7))
	var path := ArcwayPath3D.of(node)
	at(path.slice(5, 20).sample(3), path.sample(8))
	at(path.reversed().sample(0), path.sample(99))
	at(path.moved(Transform3D(Basis(), Vector3.UP)).sample(9), path.sample(9) + Vector3.UP)
	at(ArcwayPath3D.join([path.slice(0, 9), path.slice(9, 30)]).sample(20), path.sample(20))
	var lane := polyline([])
	lane.curve = path.offset(2).to_curve()
	var cart := follow(lane)
	cart.rotation_mode = ArcwayFollow3D.ROTATION_XY
	for distance in path.get_spaced_offsets(5, 1):
		cart.progress = ArcwayPath3D.of(lane).get_closest_offset(path.sample(distance))
		at(path.get_coordinates_within(cart.position, distance, 3), Vector3(distance, 2, 0), 0.02)
		at(cart.basis.x, path.sample_with_rotation(distance).basis.x, 0.02)
	mark(node, 10).gap_length = 5
	same([path.is_gap(9), path.is_gap(11)], [false, true])


func test_bad_input_names_its_cause() -> void:
	refuses("curve is null", func() -> void: ArcwayPath3D.from_curve(null))
	refuses("fewer than two points", func() -> void: ArcwayPath3D.from_curve(Curve3D.new()))
	refuses("is empty", func() -> void: ArcwayPath3D.new().sample(0))
	var path := ArcwayPath3D.of(line())
	refuses("distance is not finite", path.sample.bind(NAN))
	refuses("not finite", path.get_closest_offset.bind(Vector3.INF))
	refuses("a piece is null", func() -> void: ArcwayPath3D.join([path, null]))
	refuses("smoothing", func() -> void: ArcwayPath3D.from_waypoints([], false, 9))
	refuses("right is not finite", path.offset.bind(NAN))
	refuses("mirrors", path.moved.bind(Transform3D.FLIP_X))
