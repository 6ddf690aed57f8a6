extends "suite.gd"
## Plays both sample games to their ends, through their controls. With ARCWAY_SHOTS set to a folder,
## it also saves screenshots there.

const LoopLine := preload("res://loop_line.gd")
const Tower := preload("res://tower.gd")

var _shots: Array[float] = []


func _press(action: String) -> void:
	var event := InputEventAction.new()
	event.action = action
	event.pressed = true
	get_viewport().push_input(event)


func _shoot(title: String, distance: float) -> void:
	var folder := OS.get_environment("ARCWAY_SHOTS")
	RenderingServer.render_loop_enabled = false
	if folder and _shots and distance >= _shots[0]:
		RenderingServer.render_loop_enabled = true
		await frames(2)
		var file := "%s/%s-%d.png" % [folder, title, _shots.pop_front()]
		same(get_viewport().get_texture().get_image().save_png(file), OK)


## The lane to be in for a row: one with coins, or else with no wall. The trains are in the middle.
func _lane_for(row: String, distance: float, lane: int) -> int:
	if distance > 440 and distance < 520:
		return 1
	if "o" in row:
		return row.find("o")
	return lane if row[lane] != "#" else maxi(row.find("."), row.find("h"))


func test_loop_line() -> void:
	seed(1)
	_shots = [64, 345, 450]
	var game := LoopLine.new()
	add_child(game)
	var rows := LoopLine.ROWS.split(" ")
	var has_been_upside_down := false
	var has_ridden := false
	for frame in 60 * 80:
		await frames(1)
		await _shoot("loop-line", game.distance)
		if game.is_won:
			break
		var next := ceili((game.distance - 1.5) / LoopLine.ROW_SPACING)
		var row := rows[next] if next < rows.size() else "..."
		var lane := _lane_for(row, game.distance, game.lane)
		if lane != game.lane:
			_press("ui_left" if lane < game.lane else "ui_right")
		var way := next * LoopLine.ROW_SPACING - game.distance
		if row[lane] == "h" and way < 6 and way > 3:
			_press("ui_accept")
		has_been_upside_down = has_been_upside_down or game.hero.basis.y.y < -0.9
		has_ridden = has_ridden or (game.hero.is_on_floor() and game.hero.get_height() > 2)
	same([game.is_won, game.mishaps, has_been_upside_down, has_ridden], [true, 0, true, true])
	check(game.coins > 80, "%d coins" % game.coins)


func test_loop_line_left_alone_crashes_its_way_to_the_end() -> void:
	var game := LoopLine.new()
	add_child(game)
	for frame in 60 * 120:
		await frames(1)
		if game.lane != 1 and frame % 200 == 0:
			_press("ui_right")
		if game.is_won:
			break
	check(game.is_won and game.mishaps > 5, "%d mishaps by %d" % [game.mishaps, game.distance])


func _must_wait(game: Tower) -> bool:
	for start in game.ferries:
		var along := game.hero.progress - start
		var ferry := game.ferries[start]
		if along > -1 and along < -0.2:
			return ferry.progress > 0.3 or ferry.direction > 0 and ferry.progress > 0.05
		if game.hero.get_floor_collider() == ferry.get_child(0) and along > ferry.progress + 1.2:
			return ferry.progress_ratio < 0.97
	return false


func _must_jump(game: Tower) -> bool:
	var here := game.hero.progress
	for start in Tower.GAPS:
		if start not in game.ferries and start - here < 0.8 and start > here:
			return true
	for crate in Tower.CRATES:
		if crate - here < 2.6 and crate > here:
			return true
	for index in game.beetles.size():
		var beetle := game.beetles[index]
		var way := Tower.BEETLES[index] - 3 + beetle.progress - here
		if way > 0 and way < 2.7 - 0.6 * beetle.direction:
			return true
	return false


func test_tower() -> void:
	seed(1)
	_shots = [20, 78, 150]
	var game := Tower.new()
	add_child(game)
	for frame in 60 * 90:
		await frames(1)
		await _shoot("tower", game.hero.progress)
		if game.is_won:
			break
		Input.action_press("ui_right", 0.0 if _must_wait(game) else 1.0)
		if game.hero.is_on_floor() and _must_jump(game):
			_press("ui_accept")
	Input.action_release("ui_right")
	check(game.is_won, "it got to %d" % game.hero.progress)
	same(game.mishaps, 0)
	check(game.coins >= 8, "%d coins" % game.coins)
