extends "stage.gd"


## Twelve stairs up from 0, or down to it, as boxes or as one mesh. Gives their rise and tread.
func _stairs(sense: float, is_mesh: bool) -> Vector2:
	var rise := _random.randf_range(0.1, 0.28)
	var tread := rise * _random.randf_range(1, 2.5)
	var faces := PackedVector3Array()
	for stair in 12:
		var near_edge := sense * stair * tread
		var far_edge := sense * (30.0 if stair == 11 else (stair + 1) * tread)
		var top := (stair + 1) * rise
		if not is_mesh:
			var ends := Vector2(near_edge, sense * 30)
			_block(Vector3(-4, 0, minf(ends.x, ends.y)), Vector3(4, top, maxf(ends.x, ends.y)))
		var outline := [
			Vector2(top - rise, near_edge), Vector2(top, near_edge), Vector2(top, far_edge)
		]
		for side in 2:
			for corner: int in [0, 1, 2, 2, 1, 3]:
				var point: Vector2 = outline[side + (corner >> 1)]
				faces.append(Vector3(8 * (corner & 1) - 4, point.x, -_way * point.y))
	if is_mesh:
		var mesh := ConcavePolygonShape3D.new()
		if _way * sense > 0:
			faces.reverse()
		mesh.set_faces(faces)
		_add(StaticBody3D.new(), mesh, Vector3.ZERO)
	return Vector2(rise, tread)


## Whether a CharacterBody3D of the same shape and speed gets from the hero's place to `along`.
func _character_reaches(along: float) -> bool:
	var floor_body := _block(Vector3(-9, -1, -9), Vector3(9, 0, 60))
	var character := CharacterBody3D.new()
	character.position = Vector3(0, 0.01, _way * 1.5)
	character.collision_layer = 0
	_add(character, _shape, Vector3.UP * 0.9)
	character.add_collision_exception_with(_hero)
	for tick in ceili(2 * 60 * (along + 1.5) / absf(_hero.speed)):
		character.velocity = Vector3(0, character.velocity.y - 9.8 / 60, -_hero.speed)
		character.move_and_slide()
		if _along(character) > along:
			break
	var reaches := _along(character) > along
	character.free()
	floor_body.free()
	return reaches


func test_climbs_stairs() -> void:
	await get_tree().physics_frame
	var theirs := 0
	for run in RUNS:
		_set_up(run, 1, 20)
		var stair := _stairs(1, run % 2 == 0)
		theirs += int(_character_reaches(12 * stair.y + 1))
		_run_to(12 * stair.y + 1)
		_expect(absf(_hero.position.y - 12 * stair.x) < 0.01, [])
	print("CharacterBody3D climbs %d of %d flights of stairs" % [theirs, RUNS])


func test_keeps_its_feet_down_stairs() -> void:
	for run in RUNS:
		_set_up(run, 1, 20)
		var stair := _stairs(-1, run % 2 == 0)
		_hero.speed = _way * minf(absf(_hero.speed), 0.28 * stair.y / stair.x / _tick)
		_stand(-12 * stair.y - _random.randf_range(1, 2), 12 * stair.x)
		_run_to(1)
		_expect(absf(_hero.position.y) < 1e-3, [])


func test_a_ledge_has_one_verdict_at_every_speed() -> void:
	await get_tree().physics_frame
	var theirs := 0
	for run in RUNS:
		_set_up(run, 0.5, 40)
		var is_low := run % 2 == 0
		var height := _random.randf_range(0.02, 0.285) if is_low else _random.randf_range(0.33, 1)
		var ledge := _block(Vector3(-4, 0, 0), Vector3(4, height, 30))
		_title += ", ledge %.3f" % height
		_run_to(1.5)
		if is_low:
			theirs += int(_character_reaches(1))
			_expect(_hero.get_floor_collider() == ledge, [])
		else:
			_expect(_along(_hero) < 0 and _colliders == [ledge], ["blocked"])
	print("CharacterBody3D climbs %d of %d low ledges" % [theirs, RUNS / 2.0])


func test_runs_up_a_slope_within_the_limit_only() -> void:
	await get_tree().physics_frame
	var theirs := 0
	for run in RUNS:
		_set_up(run, 1, 20)
		var is_gentle := run % 2 == 0
		var degrees := _random.randf_range(5, 43) if is_gentle else _random.randf_range(48, 80)
		_block(Vector3(-4, -1, 0), Vector3(4, 0, 20)).rotation_degrees.x = _way * degrees
		_stage.get_child(-1).call("force_update_transform")
		_run_to(3)
		if is_gentle:
			theirs += int(_character_reaches(3))
			_expect(_along(_hero) > 2.99, [])
		else:
			_expect(_along(_hero) < 0.5, ["blocked"])
	print("CharacterBody3D climbs %d of %d gentle slopes" % [theirs, RUNS / 2.0])


func test_at_a_wall_the_accelerate_drive_has_no_speed_and_leaves_at_once() -> void:
	for run in RUNS:
		_set_up(run, 2, 20)
		_block(Vector3(-4, 0, 0), Vector3(4, 3, 1))
		_hero.drive = ArcwayRunner3D.DRIVE_ACCELERATE
		_hero.target_speed = _hero.speed
		_hero.acceleration = _random.randf_range(3, 30)
		_run(2)
		_expect(_hero.speed == 0, ["blocked"])
		_hero.target_speed *= -1
		for tick in 3:
			_hero.advance(_tick)
		near(_hero.speed, -_way * minf(_hero.acceleration * 3 * _tick, absf(_hero.target_speed)))


func test_markers_give_it_speeds_and_limits_and_another_lane_need_have_none() -> void:
	_set_up(2, 9, 9)
	mark(_hero.lane, 0).speed = 4
	_hero.obey_markers = true
	for drive: int in [ArcwayRunner3D.DRIVE_CONSTANT, ArcwayRunner3D.DRIVE_MARKERS]:
		_hero.drive = drive
		_run(0.5)
		near(_hero.get_velocity().length(), 4, 1e-3)
	check(_hero.switch_lane(_lane([Vector3(2, 0, 100), Vector3(2, 0, -100)]), 0.1))
	refuses("no marker on the path has a speed", _hero.advance.bind(_tick))
	refuses("drive has the unknown value 1", _hero.set_drive.bind(1))
	_hero.drive = ArcwayRunner3D.DRIVE_CONSTANT
	_run(0.5)
	near(_hero.position.x, 2)


func test_steers_or_switches_onto_a_kerb() -> void:
	for run in RUNS:
		_set_up(run, 0.5, 40)
		var height := _random.randf_range(0.02, 0.285)
		_block(Vector3(1.25, 0, -5), Vector3(5, height, 90))
		if run % 2 == 0:
			_hero.h_offset = 2.5
		else:
			check(_hero.switch_lane(_lane([Vector3(2.5, 0, 100), Vector3(2.5, 0, -100)]), 0.3))
		_run(0.7)
		_expect(absf(_hero.position.x - 2.5) < 1e-3 and absf(_hero.position.y - height) < 0.01, [])


func test_clipping_a_pole_moves_it_little_more_than_it_takes() -> void:
	for run in RUNS:
		_set_up(4 * run, 5, 60)
		var overlap := _random.randf_range(0.02, 0.1)
		var pole := CapsuleShape3D.new()
		pole.radius = 0.2
		pole.height = 6
		_add(StaticBody3D.new(), pole, Vector3(_radius + 0.2 - overlap, 1, 0))
		var widest := 0.0
		for tick in ceili(4 / absf(_hero.speed) / _tick):
			_hero.advance(_tick)
			widest = maxf(widest, absf(_hero.position.x))
		_expect(widest < overlap + 0.1 and _along(_hero) > 1, ["slid"])


func test_a_level_floor_and_a_guardrail_give_no_false_events() -> void:
	for run in RUNS:
		_set_up(run, 1, 30)
		_block(Vector3(-9, -1, -9), Vector3(9, 0, 60))
		_block(Vector3(1, 0, -9), Vector3(2, 2, 60))
		_run(0.5)
		_hero.h_offset = 2
		_run(0.8)
		_expect(absf(_hero.position.x + _radius - 0.99) < 0.01, ["held"])


func test_steering_past_the_end_of_a_wall_is_one_contact() -> void:
	for run in RUNS:
		_set_up(run, 2, 20)
		_block(Vector3(1, 0, -9), Vector3(2, 2, 8))
		_hero.h_offset = 2
		_run_to(9)
		_run(0.5)
		_expect(absf(_hero.position.x - 2) < 1e-3, ["held"])


func test_has_footing_in_a_groove() -> void:
	for run in RUNS:
		_set_up(4 * run, 1, 5)
		for side: float in [-1.0, 1.0]:
			var wall := _block(Vector3(-4, -1, -9), Vector3(4, 0, 30))
			wall.transform = Transform3D(Basis(Vector3.BACK, side), Vector3.UP)
			wall.force_update_transform()
		_hero.place(100, 2.5)
		_run(1)
		check(_hero.position.y > 1 and _hero.jump(4), _title)


func test_rounds_a_corner_at_an_offset_without_a_jump() -> void:
	_set_up(2, 6, 6)
	_hero.lane = _lane([Vector3.ZERO, Vector3(0, 0, -10), Vector3(30, 0, -10)])
	_hero.h_offset = -2
	_hero.progress = 0
	for tick in 400:
		var from := _hero.position
		_hero.advance(_tick)
		check(_hero.position.distance_to(from) < 2.01 * 6 * _tick)
	check(_hero.position.x > 3)


func test_a_platform_carries_it_and_a_jump_keeps_that_velocity() -> void:
	_set_up(2, 1, 1)
	var platform := _block(Vector3(-3, 0, -3), Vector3(3, 1, 3), AnimatableBody3D.new())
	await frames(2)
	_hero.speed = 0
	_stand(0, 1)
	_hero.set_physics_process(true)
	var velocity := Vector3(1, 0.5, -4)
	var slide := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	slide.tween_property(platform, "position", 9 * velocity, 9)
	await frames(20)
	var seat := _hero.position - platform.position
	await frames(40)
	at(_hero.position - platform.position, seat, 0.02)
	at(_hero.get_velocity(), velocity, 0.1)
	_events.clear()
	check(_hero.jump(4))
	await frames(70)
	at(_hero.position - platform.position, seat, 0.1)
	_expect(_hero.get_floor_collider() == platform, ["landed"])


func test_the_distance_follows_a_push() -> void:
	_set_up(2, 1, 1)
	var train := _block(Vector3(-3, 0, 1), Vector3(3, 3, 9), AnimatableBody3D.new())
	var passes := record(mark(_hero.lane, 95).reached)
	_hero.speed = 0
	_hero.set_physics_process(true)
	var slide := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	slide.tween_property(train, "position:z", 12, 1.5)
	await frames(100)
	near(_hero.position.z, 11 + _radius, 0.05)
	near(_hero.progress, 100 - _hero.position.z, 0.02)
	same(passes.size(), 1)
	_expect(train in _colliders, ["pushed"])


func test_a_level_that_moves_takes_it_along() -> void:
	_set_up(2, 5, 5)
	_block(Vector3(-3, 0, 3), Vector3(3, 3, 4))
	_stage.transform = Transform3D(Basis(Vector3.UP, 1), Vector3(20, 5, 0))
	await frames(2)
	_run(2)
	_expect(absf(_along(_hero) + _radius - 2.99) < 0.01, ["blocked"])


func test_gaps_transfers_edits_and_bad_input() -> void:
	_set_up(2, 5, 5)
	mark(_hero.lane, 101).gap_length = 20
	_run(1.5)
	_expect(_hero.get_height() < -1 and not _hero.jump(5), ["fell"])
	_hero.progress = 50
	_hero.lane.curve.set_point_position(1, Vector3(0, 8, -100))
	_run(_tick)
	near(_hero.position.y, 2, 0.01)
	check(_hero.transfer(_lane([Vector3(0, 2, 50), Vector3(50, 2, 50)]), 0.1))
	_run(1)
	at(_hero.position, Vector3(5, 2, 50), 0.2)
	refuses("gravity", _hero.set_gravity.bind(-1))
	refuses("to is null", _hero.switch_lane.bind(null, 0.2))
	_hero.lane.free()
	refuses("the lane has been freed", _hero.advance.bind(_tick))


func test_the_distance_follows_a_slide_down_a_steep_slope() -> void:
	for run in RUNS:
		_set_up(run, 1, 1)
		var slope := _block(Vector3(-4, -1, 0), Vector3(4, 0, 20))
		slope.rotation_degrees.x = _way * _random.randf_range(50, 65)
		slope.force_update_transform()
		_hero.speed = 0
		_hero.place(100 + _way * 1.5, 5)
		_run(3)
		var lag := _hero.progress - 100 + _hero.position.z
		check(absf(lag) < 0.02 and _along(_hero) < 0 and _hero.position.y < 0.01, _title)


func test_a_guide_that_is_all_gap_follows_terrain() -> void:
	for run in RUNS:
		_set_up(run, 1, 8)
		mark(_hero.lane, 0).gap_length = 200
		var terrain := HeightMapShape3D.new()
		terrain.map_width = 8
		terrain.map_depth = 64
		var heights := PackedFloat32Array()
		for index in 8 * 64:
			heights.append(1.5 * sin(0.2 * (index >> 3)) + _random.randf_range(-0.04, 0.04))
		terrain.map_data = heights
		_add(StaticBody3D.new(), terrain, Vector3(0.3, 0, 0))
		_hero.speed = 0
		_hero.place(100, 3)
		_run(1.5)
		_events.clear()
		_hero.speed = _way * _random.randf_range(1, 8)
		_run_to(25)
		var ground := 1.5 * sin(0.2 * (_hero.position.z + 31.5))
		_expect(_along(_hero) > 24.9 and absf(_hero.position.y - ground) < 0.25, [])


func test_the_lip_of_a_ramp_launches_it() -> void:
	for run in RUNS:
		_set_up(run, 10, 20)
		var slope := deg_to_rad(_random.randf_range(15, 30))
		var ramp := _block(Vector3(-4, -1, 0), Vector3(4, 0, 5))
		ramp.rotation.x = _way * slope
		ramp.force_update_transform()
		_hero.ramps_launch = true
		var jumps := record(_hero.jumped)
		var highest := 0.0
		for tick in ceili(3.5 / _tick):
			_hero.advance(_tick)
			highest = maxf(highest, _hero.position.y)
		var flight := pow(_hero.speed * tan(slope), 2) / (2 * _hero.gravity)
		_title += ", %.2f over the lip for %.2f" % [highest - 5 * sin(slope), flight]
		_expect(jumps.size() == 1 and absf(highest - 5 * sin(slope) - flight) < 0.3, ["landed"])
