@tool
extends EditorPlugin
## Tries the nodes in the editor and leaves. It saves a screenshot in the folder ARCWAY_SHOTS.

var _failures := 0


func _check(holds: bool, what: String) -> void:
	print("ok: " if holds else "FAILED: ", what)
	_failures += int(not holds)


func _frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func _ready() -> void:
	# A script error would otherwise leave the editor open.
	get_tree().create_timer(240).timeout.connect(get_tree().quit.bind(1))
	while EditorInterface.get_edited_scene_root() == null:
		await _frames(1)
	await _frames(5)
	var scene := EditorInterface.get_edited_scene_root()
	var cart: ArcwayFollow3D = scene.get_node("Track/Cart")
	var station: ArcwayMarker3D = scene.get_node("Track/Station")
	var track: Path3D = scene.get_node("Track")
	var path := ArcwayPath3D.of(track)

	_check(cart.progress == 15, "a follower rests in the editor")
	cart.preview = true
	await _frames(3)
	_check(cart.progress != 15, "it moves in a preview")
	EditorInterface.save_scene_as("res://nodes.tscn", false)
	var saved := FileAccess.get_file_as_string("res://nodes.tscn")
	_check(cart.progress == 15 and "progress = 15.0" in saved, "saving puts it back")

	station.position = path.sample(11) + Vector3.UP * 0.01
	await _frames(3)
	var is_on_path := station.position.distance_to(path.sample(station.progress)) < 1e-4
	_check(is_on_path and absf(station.progress - 11) < 0.02, "a dragged marker snaps to the path")

	var folder := OS.get_environment("ARCWAY_SHOTS")
	if folder:
		EditorInterface.set_main_screen_editor("3D")
		EditorInterface.edit_node(cart)
		await _frames(10)
		get_viewport().get_texture().get_image().save_png(folder + "/editor.png")

	var road := ArcwayRoad3D.new()
	var hero := ArcwayRunner3D.new()
	hero.speed = 5
	for node: Node in [road, hero]:
		track.add_child(node)
		node.owner = scene
	hero.progress = 4
	for frame in 3:
		await get_tree().physics_frame
	_check(hero.position.distance_to(path.sample(4)) < 1e-4, "a runner rests on its lane")
	EditorInterface.save_scene_as("res://nodes.tscn", false)
	await _frames(2)
	saved = FileAccess.get_file_as_string("res://nodes.tscn")
	_check(road.mesh != null and "ArrayMesh" not in saved, "a road's mesh is shown and not saved")
	get_tree().quit(_failures)
