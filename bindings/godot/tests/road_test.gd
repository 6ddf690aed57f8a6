extends "suite.gd"
## Roads, and rows of things beside them.


## Banked and hilly.
func _circuit() -> Path3D:
	var path := polyline([])
	for corner in 8:
		var out := Vector3.RIGHT.rotated(Vector3.UP, TAU * corner / 8)
		var handle := Vector3.UP.cross(out) * 10
		path.curve.add_point(
			out * (36 + 5 * (corner % 2)) + Vector3.UP * (corner % 3), -handle, handle
		)
		path.curve.set_point_tilt(corner, -0.1 - 0.15 * (corner % 2))
	path.curve.closed = true
	return path


func test_a_runner_laps_the_roads_own_collider_with_no_false_event() -> void:
	var path := _circuit()
	var road := ArcwayRoad3D.new()
	road.width = 8
	road.use_collision = true
	path.add_child(road)
	await get_tree().physics_frame
	var above := ArcwayPath3D.of(path).sample_beside(30, 3, 1)
	var ray := PhysicsRayQueryParameters3D.create(above, above + Vector3.DOWN * 2)
	check(not get_world_3d().direct_space_state.intersect_ray(ray).is_empty(), "solid from above")
	for offset: float in [-2.7, 0.0, 2.7]:
		var hero := ArcwayRunner3D.new()
		var shape := CollisionShape3D.new()
		shape.shape = CapsuleShape3D.new()
		shape.position.y = 1
		hero.add_child(shape)
		hero.loop = true
		hero.speed = 20 + 3 * offset
		hero.h_offset = offset
		path.add_child(hero)
		var laps := record(hero.lapped)
		var events: Array[Array] = []
		for event: Signal in [
			hero.fell, hero.landed, hero.blocked, hero.slid, hero.held, hero.pushed
		]:
			events.append(record(event))
		for tick in ceili(60 * 280 / hero.speed):
			hero.advance(1.0 / 60)
		same(laps, [1])
		same(events, [[], [], [], [], [], []])
		hero.free()


func test_a_road_keeps_its_width_under_a_scale_and_follows_edits() -> void:
	var path := line()
	path.scale = Vector3(3, 1, 2)
	var road := ArcwayRoad3D.new()
	path.add_child(road)
	at((road.global_transform * road.mesh.get_aabb()).size, Vector3(4, 0, 200))
	road.profile = [Vector2(-1, 0), Vector2(0, 1), Vector2(1, 0)]
	path.curve.set_point_position(1, Vector3(0, 0, -10))
	await frames(2)
	at((road.global_transform * road.mesh.get_aabb()).size, Vector3(2, 1, 20))
	refuses("deviation", road.set_deviation.bind(-1))


func test_a_row_is_evenly_spaced_to_both_ends() -> void:
	var row := ArcwayRow3D.new()
	row.multimesh = MultiMesh.new()
	row.spacing = 9.8
	row.offset = Vector3(2, 1, 0)
	line().add_child(row)
	same(row.multimesh.instance_count, 11)
	var floats := row.multimesh.buffer
	for index in 11:
		var post := floats.slice(12 * index)
		at(Vector3(post[3], post[7], post[11]), Vector3(2, 1, -10 * index))
	refuses("spacing", row.set_spacing.bind(0))
