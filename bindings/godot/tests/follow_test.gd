extends "suite.gd"
## The follower nodes, beside the ones that they replace.


func test_position_follows_progress_at_once_in_or_out_of_the_tree() -> void:
	var path := line()
	var cart := follow(path)
	cart.progress = 12.5
	at(cart.position, Vector3(0, 0, -12.5))
	cart.set_notify_local_transform(true)
	cart.progress_ratio = 0.5
	near(cart.progress, 50)
	remove_child(path)
	cart.progress = 130
	at(cart.position, Vector3(0, 0, -30))
	cart.loop = false
	cart.progress = 130
	near(cart.progress_ratio, 1)
	path.curve = polyline([Vector3.ZERO, Vector3.RIGHT]).curve
	near(cart.get_length(), 1)
	path.free()


func test_poses_are_those_of_path_follow_3d_in_every_mode() -> void:
	var path := bends()
	path.curve.bake_interval = 0.02
	path.curve.set_point_tilt(1, 0.4)
	var pair: Array[Node3D] = [PathFollow3D.new(), ArcwayFollow3D.new()]
	for node in pair:
		path.add_child(node)
		node.scale = Vector3(2, 3, 4)
	for case in 20:
		for progress: float in [3.0, 17.0, 30.0, 44.0]:
			for node in pair:
				node.set("rotation_mode", case % 5)
				node.set("use_model_front", case % 2 == 1)
				node.set("tilt_enabled", case >= 10)
				node.set("h_offset", 0.5)
				node.set("v_offset", -0.25)
				node.set("progress", progress)
			at(pair[1].position, pair[0].position, 0.03)
			at(pair[1].scale, Vector3(2, 3, 4), 1e-3)
			# Turning about y only, Godot tilts about the sloping tangent, and so adds some pitch.
			var within := 0.06 if case in [11, 16] else 0.02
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
	for rotates: bool in [false, true]:
		for progress: float in [20.0, 250.0, 500.0]:
			for node in pair:
				node.set("rotates", rotates)
				node.set("h_offset", 5)
				node.set("v_offset", -9)
				node.set("progress", progress)
			near(ours.position.distance_to(pair[0].position), 0, 0.1)
			if rotates:
				near(angle_difference(ours.rotation, pair[0].rotation), 0, 0.01)
	ours.upright = ArcwayFollow2D.UPRIGHT_MIRROR
	check(ours.transform.x.x < 0 and ours.transform.y.y > 0, "mirrored and upright")
	ours.upright = ArcwayFollow2D.UPRIGHT_OFF
	check(ours.transform.y.y < 0, "upside down")


func test_markers_come_once_in_order_at_any_step() -> void:
	var path := line()
	var markers := [mark(path, 0), mark(path, 10), mark(path, 10.001), mark(path, 99)]
	for steps: int in [1, 7, 1000]:
		var cart := follow(path, 10)
		var seen := record(cart.marker_reached)
		var laps := record(cart.lapped)
		for step in steps:
			cart.advance(19.95 / steps)
		same(seen, markers + markers)
		same(laps, [1])


func test_it_moves_by_itself_and_ends_once() -> void:
	var path := line()
	var cart := follow(path, 200)
	cart.loop = false
	var ends := record(cart.ended)
	var arrivals := record(mark(path, 50).reached)
	await frames(45)
	near(cart.progress, 100)
	same(ends.size(), 1)
	same(arrivals, [cart])


func test_ping_pong_turns_and_faces_its_travel() -> void:
	var cart := follow(line(), 10)
	cart.ping_pong = true
	cart.face_travel = true
	var turns := record(cart.turned)
	cart.advance(12)
	near(cart.progress, 80)
	same([turns.size(), cart.direction], [1, -1])
	at(-cart.basis.z, Vector3.BACK)


func test_drives() -> void:
	var path := line()
	var cart := follow(path)
	cart.drive = ArcwayFollow3D.DRIVE_TIMED
	cart.duration = 4
	cart.easing = ArcwayFollow3D.EASING_QUAD_IN
	cart.advance(2)
	near(cart.progress, 25)

	cart = follow(path)
	cart.drive = ArcwayFollow3D.DRIVE_ACCELERATE
	cart.target_speed = 10
	cart.stop_at(60)
	var stops := record(cart.stopped)
	cart.advance(2)
	near(cart.progress, 10)
	cart.advance(20)
	same([cart.progress, cart.speed, stops.size()], [60.0, 0.0, 1])

	cart = follow(polyline([Vector3(0, 30, 0), Vector3(40, 0, 0)]))
	cart.drive = ArcwayFollow3D.DRIVE_COASTER
	cart.advance(2)
	near(cart.speed, 9.8 * 0.6 * 2, 0.01)


func test_markers_give_speeds_and_limits() -> void:
	var path := line()
	var marker := mark(path, 0)
	marker.speed = 4
	var driven := follow(path)
	driven.drive = ArcwayFollow3D.DRIVE_MARKERS
	var limited := follow(path, 9)
	limited.obey_markers = true
	driven.advance(1)
	limited.advance(1)
	near(driven.progress, 4)
	near(limited.progress, 4)
	marker.free()
	limited.advance(1)
	near(limited.progress, 13)
	refuses("no marker on the path has a speed", driven.advance.bind(1))
	driven.free()


func test_an_animation_keys_it_and_can_send_signals() -> void:
	var path := line()
	var cart := follow(path)
	cart.progress_emits = true
	var passes := record(mark(path, 50).reached)
	var animation := Animation.new()
	animation.loop_mode = Animation.LOOP_LINEAR
	animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(0, ".:progress_ratio")
	animation.track_insert_key(0, 0, 0.0)
	animation.track_insert_key(0, 1, 1.0)
	var library := AnimationLibrary.new()
	library.add_animation("ride", animation)
	var player := AnimationPlayer.new()
	player.add_animation_library("", library)
	cart.add_child(player)
	player.play("ride")
	await frames(105)
	near(cart.progress, 73, 4)
	same([passes.size(), cart.lap], [2, 1])


func test_a_handler_may_free_it_or_move_it_to_another_path() -> void:
	var path := line()
	var next := polyline([Vector3.ZERO, Vector3(900, 0, 0)])
	var doomed := follow(path, 600)
	doomed.marker_reached.connect(doomed.queue_free.unbind(1))
	mark(path, 30)
	var freed := follow(path, 600)
	freed.marker_reached.connect(func(_marker: Node) -> void: freed.call_deferred("free"))
	var placed := follow(path, 600)
	placed.marker_reached.connect(func(_marker: Node) -> void: placed.progress = 0)
	var cart := follow(path, 600)
	cart.loop = false
	cart.ended.connect(
		func() -> void:
			cart.reparent(next)
			cart.progress = 0
	)
	await frames(20)
	check(not is_instance_valid(doomed) and not is_instance_valid(freed))
	check(placed.progress <= 30 and placed.lap == 0, "sent back each time")
	check(cart.global_position.x > 50 and cart.global_position.z == 0, "on the next path")


func test_a_saved_scene_comes_back_the_same_under_a_scale() -> void:
	var holder := Node3D.new()
	add_child(holder)
	holder.scale = Vector3.ONE * 3
	var path := line()
	path.reparent(holder, false)
	var cart := follow(path)
	cart.loop = false
	cart.progress = 250
	for node: Node in [path, cart, mark(path, 270)]:
		node.owner = holder
	var scene := PackedScene.new()
	same(scene.pack(holder), OK)
	var copy := scene.instantiate()
	add_child(copy)
	var twin: ArcwayFollow3D = copy.get_child(0).get_child(0)
	var marker: ArcwayMarker3D = copy.get_child(0).get_child(1)
	same(twin.loop, false)
	at(twin.global_position, Vector3(0, 0, -250))
	at(marker.global_position, Vector3(0, 0, -270))


func test_it_steps_in_physics_frames_when_interpolated() -> void:
	var cart := follow(line(), 1)
	check(cart.is_physics_processing_internal() and not cart.is_processing_internal())
	cart.process_callback = ArcwayFollow3D.PROCESS_CALLBACK_MANUAL
	await frames(3)
	same(cart.progress, 0.0)


func test_bad_input_names_its_cause_and_changes_nothing() -> void:
	var cart := follow(line(), 3)
	cart.progress = 5
	refuses("progress is not finite", cart.set_progress.bind(NAN))
	refuses("speed is not finite", cart.set_speed.bind(INF))
	refuses("duration is", cart.set_duration.bind(-1))
	refuses("drive has the unknown value 9", cart.set_drive.bind(9))
	refuses("h_offset is not finite", cart.set_h_offset.bind(NAN))
	refuses("direction", cart.set_direction.bind(0))
	refuses("dt is", cart.advance.bind(-1))
	same([cart.progress, cart.speed, cart.duration, cart.drive], [5.0, 3.0, 5.0, 0])
	var stray := ArcwayFollow3D.new()
	add_child(stray)
	refuses("the parent is not a path", stray.advance.bind(1))
