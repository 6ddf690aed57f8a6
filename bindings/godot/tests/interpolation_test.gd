extends "suite.gd"
## A jump is not drawn as a streak, and nothing else loses its smoothing.


class Witness:
	extends Node3D
	var resets := 0

	func _notification(what: int) -> void:
		resets += int(what == NOTIFICATION_RESET_PHYSICS_INTERPOLATION)


func _resets(node: Node3D, action: Callable) -> int:
	var witness := Witness.new()
	node.add_child(witness)
	witness.resets = 0
	action.call()
	var resets := witness.resets
	witness.free()
	return resets


func test_a_follower_resets_only_at_the_seam_of_an_open_loop() -> void:
	var path := polyline([Vector3.ZERO, Vector3(30, 0, 0), Vector3(30, 0, 40)])
	var cart := follow(path, 10)
	same(_resets(cart, cart.advance.bind(6)), 0)
	same(_resets(cart, cart.advance.bind(2)), 1)
	same(_resets(cart, cart.set_progress.bind(69)), 0)
	same(_resets(cart, cart.set_progress.bind(71)), 1)
	cart.ping_pong = true
	same(_resets(cart, cart.advance.bind(20)), 0)
	cart.ping_pong = false
	path.curve.closed = true
	same(_resets(cart, cart.advance.bind(20)), 0)


func test_the_drawn_position_never_lies_between_the_ends() -> void:
	# Physics frames then fall at every phase of the drawn ones.
	Engine.physics_ticks_per_second = 23
	var cart := follow(line(), 23)
	cart.progress = 89.5
	var between_ticks := 0
	cart.get_global_transform_interpolated()
	cart.reset_physics_interpolation()
	for frame in 60:
		await frames(1)
		var drawn := cart.get_global_transform_interpolated().origin
		at(drawn, cart.global_position, 1.01)
		between_ticks += int(drawn != cart.global_position)
	check(cart.lap == 1 and between_ticks > 30, "it has lapped, and is interpolated")
	Engine.physics_ticks_per_second = 60


func test_a_runner_resets_on_a_respawn_and_a_camera_on_a_snap() -> void:
	var hero := ArcwayRunner3D.new()
	hero.speed = 10
	hero.loop = true
	line().add_child(hero)
	same(_resets(hero, hero.advance.bind(0.1)), 0)
	same(_resets(hero, hero.place.bind(99.5, 0)), 1)
	same(_resets(hero, hero.advance.bind(0.1)), 1)
	var camera := ArcwayCamera3D.new()
	camera.target = hero
	line().add_child(camera)
	same(_resets(camera, camera.snap), 1)
