extends "suite.gd"
## Paths that are edited, moved and scaled under their followers.


func test_speed_is_in_world_units_under_any_transform() -> void:
	for stretch: Vector3 in [Vector3.ONE, Vector3(3, 3, 3), Vector3(1, 2, 5), Vector3(-2, 1, 1)]:
		var path := bends()
		path.transform = Transform3D(Basis.from_euler(Vector3(1, 2, 3)), Vector3(5, 6, 7))
		path.basis *= Basis.from_scale(stretch)
		var cart := follow(path, 6)
		for step in 40:
			var from := cart.global_position
			var facing := -cart.global_basis.z.normalized()
			cart.advance(0.02)
			near(cart.global_position.distance_to(from), 0.12, 1e-4)
			at(from.direction_to(cart.global_position), facing, 0.03)
			cart.travel(0.8)


func test_a_spinning_parent_changes_no_distance() -> void:
	var path := bends()
	path.scale = Vector3(2, 2, 2)
	var cart := follow(path)
	cart.progress = 20
	for step in 200:
		path.rotation = Vector3(0.3, 0.7, 0.1) * step
		path.position.x += 1
		cart.advance(0.01)
	same(cart.progress, 20.0)


func test_markers_come_once_while_the_path_is_edited_and_scaled_every_frame() -> void:
	var path := bends()
	var markers := [mark(path, 5), mark(path, 24), mark(path, 40)]
	var cart := follow(path, 10)
	cart.loop = false
	var seen := record(cart.marker_reached)
	var ends := record(cart.ended)
	for step in 500:
		path.curve.set_point_position(1, Vector3(12 + 6 * sin(step * 0.9), 3, -20))
		path.scale = Vector3.ONE * (1.1 + 0.1 * sin(step))
		cart.advance(0.02)
	same(seen, markers)
	same(ends.size(), 1)


func test_adding_and_removing_points_leaves_nodes_where_they_are() -> void:
	var path := polyline([Vector3.ZERO, Vector3(0, 0, -20), Vector3(0, 0, -100)])
	var marker := mark(path, 60)
	var cart := follow(path)
	cart.progress = 40
	path.curve.add_point(Vector3(0, 0, -200))
	await frames(2)
	path.curve.remove_point(0)
	await frames(2)
	near(cart.progress, 20)
	at(cart.position, Vector3(0, 0, -40))
	at(marker.position, Vector3(0, 0, -60))


func test_a_curve_may_be_emptied_replaced_or_closed() -> void:
	var path := line()
	var cart := follow(path)
	cart.progress = 10
	path.curve.clear_points()
	await frames(2)
	path.curve = null
	await frames(2)
	path.curve = polyline([Vector3.ZERO, Vector3(30, 0, 0), Vector3(30, 0, 40)]).curve
	await frames(2)
	at(cart.position, Vector3(10, 0, 0))
	path.curve.closed = true
	near(cart.get_length(), 120)


func test_a_path_2d_is_edited_replaced_and_scaled() -> void:
	var path := Path2D.new()
	add_child(path)
	var cart := ArcwayFollow2D.new()
	var marker := ArcwayMarker2D.new()
	path.add_child(cart)
	path.add_child(marker)
	path.curve = Curve2D.new()
	path.curve.add_point(Vector2.ZERO)
	path.curve.add_point(Vector2(100, 0))
	path.scale = Vector2(4, 1)
	marker.progress = 30
	var seen := record(cart.marker_reached)
	cart.speed = 160
	cart.advance(1)
	near(cart.global_position.x, 160)
	near(marker.global_position.x, 30 * 4)
	same(seen, [marker])


func test_a_coaster_and_an_upright_sprite_go_by_the_worlds_down() -> void:
	var seesaw := line()
	seesaw.scale = Vector3(1, 3, 2)
	var cart := follow(seesaw)
	cart.progress = 50
	cart.drive = ArcwayFollow3D.DRIVE_COASTER
	var path := Path2D.new()
	path.curve = Curve2D.new()
	path.curve.add_point(Vector2.ZERO)
	path.curve.add_point(Vector2(100, 0))
	add_child(path)
	var sprite := ArcwayFollow2D.new()
	sprite.upright = ArcwayFollow2D.UPRIGHT_MIRROR
	path.add_child(sprite)
	var speed := 0.0
	for step in 100:
		seesaw.rotation = Vector3(sin(step * 0.05), step, 0)
		cart.advance(0.02)
		speed -= 9.8 * sin(seesaw.rotation.x) * 0.02
		near(cart.speed, speed, 0.01)
		path.rotation = step * 0.3
		sprite.advance(0.02)
		check(sprite.global_transform.y.y > -1e-3, "upright")
