extends "stage.gd"

const LAYER := 2


func _set_up(run: int, slowest: float, fastest: float) -> void:
	super(run, slowest, fastest)
	_hero.one_way_mask = LAYER
	_hero.collision_mask |= LAYER


## Level platforms at these heights, all in one body, as boxes or as a mesh.
func _shelves(tops: Array[float], is_mesh: bool) -> PhysicsBody3D:
	var body := StaticBody3D.new()
	body.collision_layer = LAYER
	for top in tops:
		var holder := CollisionShape3D.new()
		var box := BoxShape3D.new()
		box.size = Vector3(4, 0.2, 160)
		var plane := PlaneMesh.new()
		plane.size = Vector2(4, 160)
		holder.shape = plane.create_trimesh_shape() as Shape3D if is_mesh else box
		holder.position.y = top if is_mesh else top - 0.1
		body.add_child(holder)
	_stage.add_child(body)
	return body


func test_it_jumps_through_stands_and_drops_through() -> void:
	for run in RUNS:
		_set_up(run, 0.5, 10)
		var top := _random.randf_range(1, 2.2)
		var platform := _shelves([top], run % 2 == 0)
		_run(0.2)
		check(not _hero.drop_through() and _hero.jump(7))
		_run(1.5)
		_expect(absf(_hero.position.y - top) < 0.005 and _colliders == [platform], ["landed"])
		check(_hero.drop_through())
		_run(1.1)
		_expect(absf(_hero.position.y) < 1e-4, ["landed", "fell", "landed"])


func test_it_stands_on_one_shelf_with_its_head_in_the_next_of_the_same_body() -> void:
	for run in RUNS:
		_set_up(run, 0.5, 10)
		_shelves([1, 2, 3], run % 2 == 0)
		for shelf: int in [1, 2, 3, 2, 1, 0]:
			_events.clear()
			var rises := shelf > _hero.position.y
			check(_hero.jump(_random.randf_range(4.7, 6)) if rises else _hero.drop_through())
			_run(1.1)
			check(absf(_hero.position.y - shelf) < 0.005 and _events.count("landed") == 1, _title)


func test_it_passes_through_the_side_runs_up_a_slope_and_meets_solid_walls() -> void:
	for run in RUNS:
		_set_up(run, 1, 20)
		_block(Vector3(-4, 0, 0), Vector3(4, _random.randf_range(0.05, 2), 1)).collision_layer = LAYER
		var ramp := _block(Vector3(-4, -0.2, -5), Vector3(4, 0, 15))
		ramp.collision_layer = LAYER
		var slope := deg_to_rad(_random.randf_range(5, 40))
		ramp.transform = Transform3D(Basis(Vector3.RIGHT, _way * slope), Vector3(0, 0, -_way * 3))
		ramp.force_update_transform()
		var wall := _block(Vector3(-4, 0, 8), Vector3(4, 30, 9))
		_run_to(9)
		_expect(_colliders == [wall] and _hero.get_floor_collider() == ramp, ["blocked"])


func test_a_rising_platform_lifts_it() -> void:
	_set_up(2, 1, 1)
	var lift := _block(Vector3(-3, 0.8, -3), Vector3(3, 1, 3), AnimatableBody3D.new())
	lift.collision_layer = LAYER
	await frames(2)
	_hero.speed = 0
	_stand(0, 1)
	_hero.set_physics_process(true)
	var slide := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	slide.tween_property(lift, "position", Vector3(5, 20, 0), 5)
	await frames(60)
	_expect(_hero.position.y > 4 and _hero.get_floor_collider() == lift, [])
