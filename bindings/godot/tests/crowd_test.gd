extends "suite.gd"


func _crowd(path: Path3D, count: int) -> ArcwayCrowd3D:
	var crowd := ArcwayCrowd3D.new()
	crowd.multimesh = MultiMesh.new()
	crowd.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	crowd.multimesh.instance_count = count
	path.add_child(crowd)
	return crowd


func test_each_instance_is_posed_as_a_node_would_be() -> void:
	var path := bends()
	path.scale = Vector3(1, 2, 3)
	var crowd := _crowd(path, 300)
	var speeds := PackedFloat64Array(range(300))
	var offsets := crowd.get_offsets()
	offsets.fill(0.5)
	crowd.set_speeds(speeds)
	crowd.set_offsets(offsets)
	var starts := crowd.get_progresses()
	crowd.advance(0.25)
	var floats := crowd.multimesh.buffer
	var view := ArcwayPath3D.of(path)
	var cart := follow(path)
	cart.rotation_mode = ArcwayFollow3D.ROTATION_XY
	for index in 300:
		cart.progress = starts[index]
		cart.travel(index * 0.25)
		near(crowd.get_progresses()[index], cart.progress)
		var beside := view.sample_beside(view.to_distance(cart.progress), 0.5, 0)
		var row := floats.slice(12 * index, 12 * index + 12)
		at(Vector3(row[3], row[7], row[11]), path.to_local(beside))
		at(Vector3(row[2], row[6], row[10]), cart.basis.z)
		check(crowd.multimesh.custom_aabb.has_point(cart.position), "inside its box")


func test_signals_name_the_instance_through_an_edit() -> void:
	var path := line()
	var crowd := _crowd(path, 600)
	crowd.loop = false
	crowd.speed = 400
	mark(path, 99.99)
	var seen := record(crowd.marker_reached)
	await frames(5)
	path.curve.set_point_position(0, Vector3(0, 0, 20))
	await frames(25)
	seen.sort()
	same(seen, range(600))


func test_bad_arrays_change_nothing() -> void:
	var crowd := _crowd(line(), 2)
	refuses("one for each instance", crowd.set_speeds.bind(PackedFloat64Array([1])))
	refuses("speed is not finite", crowd.set_speeds.bind(PackedFloat64Array([1, NAN])))
	same(crowd.get_speeds(), PackedFloat64Array([0, 0]))


func test_colours_are_left_alone() -> void:
	var crowd := _crowd(line(), 0)
	crowd.multimesh.use_colors = true
	crowd.multimesh.instance_count = 2
	var floats := PackedFloat32Array(range(32))
	crowd.multimesh.buffer = floats
	crowd.advance(1)
	same(crowd.multimesh.buffer.slice(28), floats.slice(28))
	near(crowd.multimesh.buffer[27], -50)
