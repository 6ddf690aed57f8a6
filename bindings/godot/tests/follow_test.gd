extends "suite.gd"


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
	cart.progress = 80
	for node: Node in [path, cart, mark(path, 90)]:
		node.owner = holder
	var scene := PackedScene.new()
	same(scene.pack(holder), OK)
	var copy := scene.instantiate()
	add_child(copy)
	var twin: ArcwayFollow3D = copy.get_child(0).get_child(0)
	var marker: ArcwayMarker3D = copy.get_child(0).get_child(1)
	same(twin.loop, false)
	at(twin.global_position, Vector3(0, 0, -240))
	at(marker.global_position, Vector3(0, 0, -270))


func test_it_steps_in_physics_frames_when_interpolated() -> void:
	var cart := follow(line(), 1)
	await frames(2)
	check(cart.is_physics_processing_internal() and not cart.is_processing_internal())
	cart.process_callback = ArcwayFollow3D.PROCESS_CALLBACK_MANUAL
	var progress := cart.progress
	await frames(3)
	same(cart.progress, progress)


func test_at_rest_it_takes_no_frames_and_still_follows_edits() -> void:
	var path := line()
	var cart := follow(path)
	cart.progress = 50
	for height: float in [10.0, 20.0]:
		path.curve.set_point_position(1, Vector3(0, height, -100))
		await frames(2)
		at(cart.position, Vector3(0, height / 2, -50), 1e-3)
		check(not cart.is_physics_processing_internal() and not cart.is_processing_internal())
	var from := cart.progress
	cart.speed = 60
	for frame in 30:
		path.curve.set_point_position(1, Vector3(0, 20, -100))
		await frames(1)
	near(cart.progress - from, 30, 1.01)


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
