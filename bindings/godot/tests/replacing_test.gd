extends "suite.gd"
## The follower nodes, beside the ones that they replace.

const SCALES: Array[Vector3] = [Vector3.ONE, Vector3(3, 3, 3), Vector3(1, 2, 5), Vector3(-2, 1, 1)]


func test_poses_are_those_of_path_follow_3d_in_every_mode() -> void:
	var path := bends()
	path.curve.bake_interval = 0.02
	path.curve.set_point_tilt(1, 0.4)
	var pair: Array[Node3D] = [PathFollow3D.new(), ArcwayFollow3D.new()]
	for node in pair:
		path.add_child(node)
		node.scale = Vector3(2, 3, 4)
	for case in 20 * SCALES.size():
		path.basis = (
			Basis.from_euler(Vector3(1, 2, 3)) * Basis.from_scale(SCALES[floori(case / 20.0)])
		)
		for progress: float in [3.0, 17.0, 30.0, 44.0, 70.0, -5.0]:
			for node in pair:
				node.set("rotation_mode", case % 5)
				node.set("use_model_front", case % 2 == 1)
				node.set("tilt_enabled", case % 20 >= 10)
				node.set("h_offset", 0.5)
				node.set("v_offset", -0.25)
				node.set("progress", progress)
			at(pair[1].position, pair[0].position, 0.03)
			for property: String in ["progress", "progress_ratio"]:
				var theirs: float = pair[0].get(property)
				var ours: float = pair[1].get(property)
				near(ours, theirs, 1e-3)
			at(pair[1].scale, Vector3(2, 3, 4), 1e-3)
			# Turning about y only, Godot tilts about the sloping tangent, and so adds some pitch.
			var within := 0.06 if case % 20 in [11, 16] else 0.02
			near(pair[1].quaternion.angle_to(pair[0].quaternion), 0, within)


func test_poses_are_those_of_path_follow_2d() -> void:
	var path := Path2D.new()
	path.curve = Curve2D.new()
	path.curve.bake_interval = 0.5
	path.curve.add_point(Vector2.ZERO, Vector2.ZERO, Vector2(300, 0))
	path.curve.add_point(Vector2(0, 300), Vector2(300, 0))
	add_child(path)
	var ours := ArcwayFollow2D.new()
	var pair: Array[Node2D] = [PathFollow2D.new(), ours]
	for node in pair:
		path.add_child(node)
	for case in 2 * SCALES.size():
		var rotates := case >= SCALES.size()
		path.scale = Vector2(SCALES[case % SCALES.size()].x, SCALES[case % SCALES.size()].y)
		for progress: float in [20.0, 250.0, 500.0]:
			for node in pair:
				node.set("rotates", rotates)
				node.set("h_offset", 5)
				node.set("v_offset", -9)
				node.set("progress", progress)
			near(ours.position.distance_to(pair[0].position), 0, 0.1)
			if rotates:
				near(angle_difference(ours.rotation, pair[0].rotation), 0, 0.01)
	path.scale = Vector2.ONE
	ours.upright = ArcwayFollow2D.UPRIGHT_MIRROR
	check(ours.transform.x.x < 0 and ours.transform.y.y > 0, "mirrored and upright")
	ours.upright = ArcwayFollow2D.UPRIGHT_OFF
	check(ours.transform.y.y < 0, "upside down")


func test_every_member_of_godots_nodes_is_there_with_its_default() -> void:
	for theirs: String in ["PathFollow3D", "PathFollow2D"]:
		var ours := theirs.replace("Path", "Arcway")
		for method in ClassDB.class_get_method_list(theirs, true):
			var title: String = method.name
			var count := ClassDB.class_get_method_argument_count(theirs, title)
			check(ClassDB.class_has_method(ours, title), title)
			same(ClassDB.class_get_method_argument_count(ours, title), count)
		for title in ClassDB.class_get_integer_constant_list(theirs, true):
			var value := ClassDB.class_get_integer_constant(theirs, title)
			same(ClassDB.class_get_integer_constant(ours, title), value)
		var pair: Array[Node] = [ClassDB.instantiate(theirs), ClassDB.instantiate(ours)]
		for property in ClassDB.class_get_property_list(theirs, true):
			var title: String = property.name
			same(pair[1].get(title), pair[0].get(title))
		for node in pair:
			node.free()


func test_a_saved_scene_needs_only_its_type_changed() -> void:
	var path := bends()
	path.scale = Vector3(1, 2, 5)
	var theirs := PathFollow3D.new()
	path.add_child(theirs)
	theirs.owner = path
	var settings := {
		"progress": 30.0,
		"h_offset": 1.0,
		"v_offset": 2.0,
		"rotation_mode": PathFollow3D.ROTATION_XY,
		"use_model_front": true,
		"cubic_interp": false,
		"loop": false,
		"tilt_enabled": false,
	}
	for title: String in settings:
		theirs.set(title, settings[title])
	var scene := PackedScene.new()
	scene.pack(path)
	ResourceSaver.save(scene, "user://before.tscn")
	var text := FileAccess.get_file_as_string("user://before.tscn")
	var file := FileAccess.open("user://after.tscn", FileAccess.WRITE)
	file.store_string(text.replace('type="PathFollow3D"', 'type="ArcwayFollow3D"'))
	file.close()
	scene = load("user://after.tscn")
	add_child(scene.instantiate())
	var ours: ArcwayFollow3D = get_child(-1).get_child(0)
	for title: String in settings:
		same(ours.get(title), settings[title])
	at(ours.global_position, theirs.global_position, 0.1)


func test_a_whole_number_of_laps_is_the_end_of_a_loop() -> void:
	for stretch in SCALES:
		var path := line()
		path.scale = stretch
		var theirs := PathFollow3D.new()
		path.add_child(theirs)
		var ours := follow(path)
		for ratio: float in [1.0, 2.0, -1.0, 0.0]:
			theirs.progress_ratio = ratio
			ours.progress_ratio = ratio
			at(ours.position, theirs.position, 0.01)


func test_every_progress_means_the_same_place_under_a_scale() -> void:
	for stretch in SCALES:
		var path := bends()
		var place := path.curve.sample_baked(31)
		var marker := mark(path, 31)
		path.scale = stretch
		var cart := follow(path, 7)
		var seen := record(cart.marker_reached)
		cart.stop_at(31.001)
		cart.advance(60)
		same(seen, [marker])
		near(cart.progress, 31.001)
		var hero := ArcwayRunner3D.new()
		hero.progress = 31
		path.add_child(hero)
		near(hero.progress, 31)
		for node: Node3D in [marker, cart, hero]:
			at(node.position, place, 0.02)
		var view := ArcwayPath3D.of(path)
		near(view.to_progress(view.get_closest_offset(marker.global_position)), 31, 1e-4)
		at(view.sample(view.to_distance(31)), marker.global_position)
		cart.ping_pong = true
		cart.progress = cart.get_length() + 10
		near(cart.progress, cart.get_length() - 10)
		cart.progress = 31
		path.curve = path.curve.duplicate()
		path.curve.set_point_position(2, Vector3(40, 6, -45))
		cart.travel(0)
		near(cart.progress, 31)
