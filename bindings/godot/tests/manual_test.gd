extends "suite.gd"
## The scripts in the manual, as they are written there.


func _snippet(index: int) -> GDScript:
	var page := FileAccess.get_file_as_string("res://tests/godot.md")
	var script := GDScript.new()
	script.source_code = page.split("```gdscript\n")[index + 1].split("```")[0]
	same(script.reload(), OK)
	return script


func test_the_first_script_moves_a_cart_past_a_marker() -> void:
	var scene: Node3D = _snippet(0).new()
	add_child(scene)
	var station: ArcwayMarker3D = scene.get_child(0).get_child(0)
	var arrivals := record(station.reached)
	await frames(60)
	same(arrivals.size(), 1)


func test_the_runners_script_runs() -> void:
	var hero: ArcwayRunner3D = _snippet(1).new()
	line().add_child(hero)
	await frames(60)
	near(hero.position.z, -12, 0.3)


func test_the_street_is_a_lane_inside_a_rounded_corner() -> void:
	var street: Path3D = _snippet(2).new()
	add_child(street)
	near(follow(street).get_length(), 60 + 4 * PI, 1e-3)


func test_the_taxi_goes_on_to_the_next_street() -> void:
	var city := ArcwayNetwork3D.new()
	add_child(city)
	for start: float in [0, -50]:
		polyline([Vector3(0, 0, start), Vector3(0, 0, start - 50)]).reparent(city)
	var taxi: ArcwayFollow3D = _snippet(3).new()
	city.get_child(0).add_child(taxi)
	taxi.advance(10)
	near(taxi.global_position.z, -70)
