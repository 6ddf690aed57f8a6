extends "suite.gd"


func test_it_trails_its_target_looks_at_it_and_outlives_it() -> void:
	var rail := line()
	rail.position = Vector3(6, 3, 0)
	var target := Node3D.new()
	add_child(target)
	target.position.z = -20
	var camera := ArcwayCamera3D.new()
	camera.target = target
	camera.trail = 5
	rail.add_child(camera)
	var passes := record(mark(rail, 25).reached)
	await frames(2)
	at(camera.global_position, Vector3(6, 3, -15))
	target.position.z = -40
	for frame in 200:
		await frames(1)
		check(camera.progress <= 35.0001, "no overshoot")
	near(camera.progress, 35, 0.01)
	at(-camera.global_basis.z, camera.global_position.direction_to(target.position))
	same(passes, [camera])
	refuses("damping", camera.set_damping.bind(-1))
	target.free()
	await frames(2)
	same(camera.target, null)
	refuses("target is not in the tree", camera.snap)
