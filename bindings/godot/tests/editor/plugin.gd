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
	await _try_warnings(scene)
	await _try_help()
	get_tree().quit(_failures)


## What the scene dock says of a node.
func _warnings(node: Node) -> String:
	var docks := get_tree().root.find_children("*", "SceneTreeDock", true, false)
	var tree: Tree = docks[0].find_children("*", "Tree", true, false)[0]
	var said := ""
	for item in tree.get_root().get_children():
		for row: TreeItem in [item] + item.get_children():
			for button in row.get_button_count(0) if row.get_text(0) == node.name else 0:
				said += row.get_button_tooltip_text(0, button)
	return said.replace("\n", " ")


## Waits for the dock, which is slow to refresh, to say these words of a node or to stop.
func _comes_to_say(node: Node, words: String, says: bool = true) -> bool:
	for attempt in 50:
		await get_tree().create_timer(0.1).timeout
		if (words in _warnings(node)) == says:
			return true
	return false


func _try_warnings(scene: Node) -> void:
	for title in ClassDB.get_inheriters_from_class("Node"):
		if not title.begins_with("Arcway"):
			continue
		var node: Node = ClassDB.instantiate(title)
		var is_flat := title.ends_with("2D")
		var path: Node = ClassDB.instantiate("Path2D" if is_flat else "Path3D")
		var curve: Resource = ClassDB.instantiate("Curve2D" if is_flat else "Curve3D")
		path.set("curve", curve)
		for added: Node in [node, path]:
			scene.add_child(added, true)
			added.owner = scene
		var is_network := title.begins_with("ArcwayNetwork")
		var alone := "has no paths" if is_network else "child of a Path"
		var undrawn := alone if is_network else "two points"
		_check(await _comes_to_say(node, alone), title + " warns with no path")
		if is_network:
			path.reparent(node)
		else:
			node.reparent(path)
		_check(await _comes_to_say(node, undrawn), title + " warns of an empty curve")
		for along: float in [0.0, 9.0]:
			var point: Variant = Vector3(along, 0, 0)
			if is_flat:
				point = Vector2(along, 0)
			curve.call("add_point", point)
		_check(await _comes_to_say(node, undrawn, false), title + " stops once that is drawn")
		path.free()


func _try_help() -> void:
	for title in ClassDB.get_class_list():
		if not title.begins_with("Arcway") or title == "ArcwayListener":
			continue
		EditorInterface.get_script_editor().goto_help("class_name:" + title)
		await _frames(3)
		var text := ""
		for page in EditorInterface.get_script_editor().find_children(
			"*", "EditorHelp", true, false
		):
			if page.name == title:
				var label: RichTextLabel = page.find_children("*", "RichTextLabel", true, false)[0]
				text = label.get_parsed_text()
		# The godot crate loses the help of a renamed property, so the class describes `loop`.
		var lacking := int("has_loop()" in text and "With loop" in text.replace("\u00a0", ""))
		var is_whole := "Description" in text and text.count("no description") == lacking
		_check(is_whole, title + " has a page of help that describes every member")
		if not is_whole:
			print(text)
