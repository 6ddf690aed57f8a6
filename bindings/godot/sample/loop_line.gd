extends "kit.gd"
## Three lanes, two loops, a train to dodge and a train to run over.

const LANE_WIDTH := 2.4
const ROW_SPACING := 14.0
const LOOP_RADIUS := 11.0
## A row of the three lanes every 14 m: a wall, a hurdle, coins or nothing.
const ROWS := (
	"... ... .o. .o. o#. .h. #.o ... .o. .o. .o. .o. .o. .o. ... .#o hhh o## ... #o# "
	+ "... o.. o.. o.. ..o ... hhh ##o ... .o. ... ... ... ... ... ... ... ... ... ... "
	+ "... o#. .o. .o. .o. .o. .o. .o. ... #h# ..o h## ... #o# hhh .o."
)

var hero: ArcwayRunner3D
var lanes: Array[Path3D] = []
var lane := 1
## How far along the middle lane the hero is.
var distance := 0.0

var _track: ArcwayPath3D
var _camera := Camera3D.new()
var _points := PackedVector3Array([Vector3.ZERO])
var _heading := Basis.IDENTITY


func _ready() -> void:
	_lay_track()
	_place_obstacles()
	_plant_scenery()
	hero = add_hero(lanes[lane])
	hero.progress = 8
	hero.blocked.connect(_crash.unbind(1))
	hero.ended.connect(func() -> void: is_won = true)
	_add_train(1, 385, -9, 270, RED)
	_add_ramp(_add_train(1, 462, 4, 415, Color("19a68c")))
	_camera.fov = 65
	add_child(_camera)


func _physics_process(delta: float) -> void:
	hero.speed = move_toward(hero.speed, 14 + distance / 200, 12 * delta)
	distance = _track.get_closest_offset_within(hero.position, distance, 12)
	var behind := _track.sample_with_rotation(distance - 7)
	var body := _track.get_coordinates(hero.position)
	var eye := behind * Vector3(body.y * 0.6, 3.6 + body.z * 0.5, 0)
	var sight := _track.sample_beside(distance + 3, body.y * 0.6, 1.4 + body.z * 0.5)
	_camera.look_at_from_position(eye, sight, behind.basis.y)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		hero.jump(9.5)
	elif event.is_action_pressed("ui_left"):
		_switch(lane - 1)
	elif event.is_action_pressed("ui_right"):
		_switch(lane + 1)


func _switch(to: int) -> void:
	if to in range(lanes.size()) and hero.switch_lane(lanes[to], 0.18):
		lane = to


func _crash(obstacle: Node3D) -> void:
	mishaps += 1
	hero.speed = 2
	if obstacle.get_parent() is ArcwayFollow3D:
		_switch(0 if lane == 1 else 1)
	else:
		obstacle.queue_free()


func _lay_track() -> void:
	_lay(110, 0.3, 0)
	_lay_loop(1)
	_lay(90, -0.9, 4)
	_lay(130, 0.5, -4)
	_lay(170, -0.3, 0)
	_lay_loop(-1)
	_lay(150, 1.0, 3)
	var middle := add_path(_points)
	_track = ArcwayPath3D.of(middle)
	var length := _track.get_length()
	lanes = [
		add_parallel(_track, 0, length, -LANE_WIDTH, 0),
		middle,
		add_parallel(_track, 0, length, LANE_WIDTH, 0)
	]
	add_beam(_track, 0, length, Rect2(-3.8, -0.5, 7.6, 0.47), Color("39456b"))
	for side: float in [-1.0, 1.0]:
		add_beam(_track, 0, length, Rect2(side * 1.2 - 0.05, -0.1, 0.1, 0.1), Color.WHITE)
		add_beam(_track, 0, length, Rect2(side * 3.9 - 0.2, -0.6, 0.4, 0.9), Color("ff5d8f"))
	add_block(self, Vector3.ONE, GOLD, Vector3.ZERO).transform = (
		_track
		. sample_with_rotation(length)
		. translated_local(Vector3(0, 5, 0))
		. scaled_local(Vector3(9, 1.2, 0.4))
	)


func _lay(length: float, turn: float, rise: float) -> void:
	var count := roundi(length / 10)
	for step in count:
		_heading = _heading.rotated(Vector3.UP, turn / count)
		var climb := smoothstep(0, count, step + 1) - smoothstep(0, count, step)
		_points.append(_points[-1] + _heading * Vector3(0, rise * climb, -10))


func _lay_loop(side: float) -> void:
	var start := _points[-1]
	for step in range(1, 17):
		var angle := TAU * step / 16
		var aside := side * 10 * smoothstep(0, TAU, angle)
		var up := LOOP_RADIUS * (1 - cos(angle))
		_points.append(start + _heading * Vector3(aside, up, -LOOP_RADIUS * sin(angle) - angle))


func _place_obstacles() -> void:
	var rows := ROWS.split(" ")
	for row in rows.size():
		for column in 3:
			var right := (column - 1) * LANE_WIDTH
			var along := row * ROW_SPACING
			var at := _track.sample_with_rotation(along).translated_local(Vector3.RIGHT * right)
			match rows[row][column]:
				"#":
					add_crate(self, Vector3(2, 2.6, 1), Color("7c5cff"), at)
				"h":
					add_crate(self, Vector3(2.2, 0.8, 0.3), RED, at)
				"o":
					for coin in 4:
						add_coin(self, _track.sample_beside(along + coin * 3.5, right, 0.9))


func _plant_scenery() -> void:
	add_block(self, Vector3(3000, 1, 3000), Color("3f8a50"), Vector3(0, -3, 0))
	var cone := cylinder(0, 2.2, 8)
	for index in 240:
		var at := _track.sample(randf() * _track.get_length())
		at = Vector3(at.x + randf_range(-50, 50), 1.5, at.z + randf_range(-50, 50))
		if _track.get_closest_point(at).distance_to(at) > 9:
			add_mesh(self, cone, Color("27805a") if index % 2 else Color("3c9a5f"), at)
	add_flock(add_parallel(_track, 190, 570, 9, 9), 400)


## Four cars, which set off when the hero passes `trigger`. Gives the rear one.
func _add_train(on: int, front: float, speed: float, trigger: float, color: Color) -> Node3D:
	var cars: Array[ArcwayFollow3D] = []
	for index in 4:
		var car := ArcwayFollow3D.new()
		car.rotation_mode = ArcwayFollow3D.ROTATION_XY
		car.loop = false
		lanes[on].add_child(car)
		car.progress = front - signf(speed) * index * 6.3
		car.stop_at(car.progress + speed * 11)
		add_crate(car, Vector3(2, 2.2, 6), color, Transform3D.IDENTITY)
		add_block(car, Vector3(2.04, 0.6, 6.04), Color("16233f"), Vector3(0, 1.5, 0))
		add_coin(car, Vector3(0, 3, 0))
		cars.append(car)
	var set_off := func() -> void:
		for car in cars:
			car.speed = speed
	for path in lanes:
		var beside := ArcwayPath3D.of(path).get_closest_offset(_track.sample(trigger))
		add_marker(path, beside).reached.connect(
			func(by: Node) -> void:
				if by == hero:
					set_off.call()
		)
	return cars[-1]


func _add_ramp(car: Node3D) -> void:
	var slope := Transform3D(Basis(Vector3.RIGHT, 0.36), Vector3(0, 0.88, 6))
	add_crate(car, Vector3(2, 0.2, 6.5), GOLD, slope)
