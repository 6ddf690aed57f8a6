extends "stage.gd"


## Godot's own physics now and then reports a capsule deep in a box that it does not touch.
func _is_real(overlap: Dictionary, middle: Vector3) -> bool:
	if _shape is BoxShape3D:
		return true
	var body: Node3D = overlap.collider
	var holder: CollisionShape3D = body.get_child(0)
	var half := (holder.shape as BoxShape3D).size / 2
	var least := INF
	for step in 1001:
		var point := holder.to_local(middle + Vector3.UP * (0.9 - _radius) * (step / 500.0 - 1))
		least = minf(least, point.distance_to(point.clamp(-half, half)))
	return least < _radius


func test_among_clutter_it_ends_in_nothing_and_says_when_it_is_stuck() -> void:
	var ticks := maxi(10000, OS.get_environment("ARCWAY_CLUTTER_TICKS").to_int())
	for run in ceili(ticks / 500.0):
		await frames(1)
		_set_up(run, 2, 30)
		for obstacle in 40:
			var size := Vector3(_random.randf(), _random.randf(), _random.randf()) * 1.5
			var body := _block(-size / 2, size / 2 + Vector3.ONE * 0.05)
			body.rotation = Vector3(_random.randf(), _random.randf(), _random.randf()) * TAU
			body.position = Vector3(_random.randf_range(-3, 3), 0, -_way * (3 + obstacle))
			body.force_update_transform()
		var probe := PhysicsShapeQueryParameters3D.new()
		probe.shape = _shape
		probe.exclude = [_hero.get_rid()]
		for tick in 500:
			if tick % 20 == 0:
				_hero.h_offset = _random.randf_range(-3, 3)
			if tick % 70 == 69:
				_hero.jump(5)
			var from := _hero.progress
			_hero.advance(_tick)
			probe.transform = _hero.global_transform.translated(Vector3.UP * 0.91)
			var inside := get_world_3d().direct_space_state.intersect_shape(probe)
			inside = inside.filter(_is_real.bind(probe.transform.origin))
			var has_stalled := _hero.progress == from and absf(from - 100) < 100
			check(inside.is_empty() and (not has_stalled or "blocked" in _events), _title)
