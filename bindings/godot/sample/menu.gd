extends VBoxContainer

const SCENES: Dictionary[String, String] = {
	"Loop Line": "res://loop_line.tscn",
	"The Tower": "res://tower.tscn",
	"The nodes": "res://nodes.tscn"
}


func _ready() -> void:
	for title in SCENES:
		var button := Button.new()
		button.text = title
		button.add_theme_font_size_override("font_size", 40)
		button.pressed.connect(get_tree().change_scene_to_file.bind(SCENES[title]))
		add_child(button)
	var first: Button = get_child(0)
	first.grab_focus()
