extends "suite.gd"
## Timelines, trips and speed limits.


## It is at 20 from 1 to 2 seconds, and at 100 after 4.
func _shot(path: Path3D) -> Array[ArcwayMarker3D]:
	var keys: Array[ArcwayMarker3D] = [mark(path, 0), mark(path, 20), mark(path, 100)]
	keys[0].time = 0
	keys[1].time = 1
	keys[1].wait = 1
	keys[2].time = 4
	return keys


func _manual(path: Path3D, drive: int) -> ArcwayFollow3D:
	var cart := follow(path)
	cart.process_callback = ArcwayFollow3D.PROCESS_CALLBACK_MANUAL
	cart.loop = false
	cart.drive = drive
	return cart


func test_a_follower_keeps_to_its_markers_times_by_itself() -> void:
	var path := line()
	var keys := _shot(path)
	var camera := follow(path)
	camera.loop = false
	camera.drive = ArcwayFollow3D.DRIVE_TIMELINE
	var reached := record(camera.marker_reached)
	var ends := record(camera.ended)
	await frames(90)
	same(camera.progress, 20.0)
	near(camera.time, 1.5, 0.04)
	await frames(155)
	same([reached, ends.size()], [Array(keys), 1])
	at(camera.position, Vector3(0, 0, -100))


func test_it_keeps_time_through_edits_and_plays_backwards() -> void:
	var path := line()
	var keys := _shot(path)
	var camera := _manual(path, ArcwayFollow3D.DRIVE_TIMELINE)
	camera.advance(1.5)
	path.scale = Vector3(1, 1, 3)
	keys[1].progress = 40
	camera.braking = 9
	camera.advance(1.5)
	near(camera.progress, 70)
	near(camera.speed, 1.875 * 180 / 2)
	camera.direction = -1
	camera.advance(2.5)
	near(camera.progress, 20)


func test_writing_the_time_scrubs_on_any_drive() -> void:
	var path := line()
	var keys := _shot(path)
	for drive: int in [ArcwayFollow3D.DRIVE_CONSTANT, ArcwayFollow3D.DRIVE_TIMELINE]:
		var camera := _manual(path, drive)
		camera.time = 0.5
		at(camera.position, Vector3(0, 0, -10))
		camera.progress_emits = true
		var reached := record(camera.marker_reached)
		for time: float in [1.25, 1.75, 3.0]:
			camera.time = time
		await frames(2)
		same(reached, [keys[1]])
		near(camera.time, 3)
		camera.time = 1.75
		camera.advance(1.25)
		near(camera.progress, 60 if drive == ArcwayFollow3D.DRIVE_TIMELINE else 20)


func test_times_out_of_order_stop_only_the_timeline() -> void:
	var path := line()
	var camera := _manual(path, ArcwayFollow3D.DRIVE_TIMELINE)
	refuses("needs two markers", camera.advance.bind(1.0))
	var keys := _shot(path)
	camera.advance(0.5)
	keys[1].wait = 9
	refuses("do not rise", camera.advance.bind(1.0))
	refuses("wait", keys[1].set_wait.bind(-1.0))
	near(ArcwayPath3D.of(path).get_length(), 100)
	keys[1].wait = 1
	camera.advance(2.5)
	near(camera.progress, 60)


func test_scripts_read_the_timeline() -> void:
	var path := line()
	_shot(path)
	var view := ArcwayPath3D.of(path)
	same(
		[view.get_duration(), view.get_offset_at_time(1.5), view.sample_time(20)], [4.0, 20.0, 1.0]
	)
	near(view.get_offset_at_time(3), 60)


func test_a_trip_wakes_a_resting_node_and_stands_in_for_its_drive() -> void:
	var lift := follow(line())
	var stops := record(lift.stopped)
	await frames(3)
	lift.go_to(30, 1)
	lift.braking = 9
	await frames(70)
	same([lift.progress, stops.size()], [30.0, 1])
	refuses("duration", lift.go_to.bind(5.0, 0.0))
	lift.clear_stop()
	lift.speed = 2
	lift.advance(1)
	near(lift.progress, 32)


func test_a_car_pulls_away_and_brakes_for_a_corner_until_its_limits_go() -> void:
	var path := polyline([Vector3.ZERO, Vector3(0, 0, -100), Vector3(100, 0, -100)])
	var limits := ArcwaySpeedLimits.new()
	path.add_child(limits)
	mark(path, 50).speed = 1
	limits.braking = 8
	refuses("lateral", limits.set_lateral.bind(0.0))
	var view := ArcwayPath3D.of(path)
	near(view.sample_speed(96), 8)
	var car := _manual(path, ArcwayFollow3D.DRIVE_ACCELERATE)
	car.target_speed = 30
	car.braking = 8
	car.obey_markers = true
	car.advance(1)
	near(car.speed, 5)
	for frame in 1000:
		if car.progress < 96:
			car.advance(0.01)
	near(car.speed, 8, 0.1)
	limits.free()
	near(view.sample_speed(96), 1)


func test_speed_limits_and_times_work_in_2d() -> void:
	var path := Path2D.new()
	path.curve = Curve2D.new()
	for point: Vector2 in [Vector2.ZERO, Vector2(100, 0), Vector2(100, 100)]:
		path.curve.add_point(point)
	add_child(path)
	path.add_child(ArcwaySpeedLimits.new())
	for time: float in [0.0, 2.0]:
		var key := ArcwayMarker2D.new()
		key.progress = 50 * time
		key.time = time
		path.add_child(key)
	near(ArcwayPath2D.of(path).sample_speed(110), 10)
	var sprite := ArcwayFollow2D.new()
	sprite.drive = ArcwayFollow2D.DRIVE_TIMELINE
	path.add_child(sprite)
	sprite.advance(1)
	near(sprite.position.x, 50)
