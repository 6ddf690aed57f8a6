extends "kit.gd"
## A side-scroller that winds up a tower, over gaps, crates, beetles and two ferries.

const RADIUS := 10.0
const RISE := 8.0
const TURNS := 4
## Where each gap starts, and its length. Ferries cross the long ones.
const GAPS: Dictionary[float, float] = {
	20.0: 2.5, 48.0: 3.0, 72.0: 14.0, 118.0: 3.0, 126.0: 3.0, 172.0: 16.0, 218.0: 3.2, 226.0: 3.2
}
const CRATES: Array[float] = [11.0, 58.0, 106.0, 140.0, 198.0]
const BEETLES: Array[float] = [32.0, 95.0, 152.0, 207.0, 238.0]
const FLAGS: Array[float] = [66.0, 112.0, 165.0]

var hero: ArcwayRunner3D
var ferries: Dictionary[float, ArcwayFollow3D] = {}
var beetles: Array[ArcwayFollow3D] = []

var _ledge: ArcwayPath3D
var _camera := ArcwayCamera3D.new()
var _checkpoint := 2.0


func _ready() -> void:
	var path := _add_helix(RADIUS, 0)
	_ledge = ArcwayPath3D.of(path)
	_build_tower()
	_build_ledge(path)
	for at in CRATES:
		add_crate(self, Vector3(2, 1.1, 1.1), Color("b9793f"), _ledge.sample_with_rotation(at))
		add_coin(self, _ledge.sample_beside(at, 0, 2.6))
	for at in BEETLES:
		_add_beetle(at)
	for at in FLAGS:
		_add_flag(add_marker(path, at))
	hero = add_hero(path)
	hero.planar = true
	hero.face_travel = true
	hero.progress = _checkpoint
	hero.ended.connect(func() -> void: is_won = is_won or hero.progress > _checkpoint)
	_camera.target = hero
	_camera.look_offset = Vector3.UP * 1.5
	_camera.fov = 55
	_add_helix(RADIUS + 13, 3).add_child(_camera)
	add_flock(_add_helix(RADIUS + 6, 6), 60)


func _physics_process(delta: float) -> void:
	hero.speed = move_toward(hero.speed, 7 * Input.get_axis("ui_left", "ui_right"), 60 * delta)
	if hero.get_height() < -3:
		_respawn()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		hero.jump(10.5)
	elif event.is_action_released("ui_accept"):
		hero.cut_jump(0.5)


func _respawn() -> void:
	mishaps += 1
	hero.progress = _checkpoint
	_camera.snap()


func _add_helix(radius: float, height: float) -> Path3D:
	var points := PackedVector3Array()
	for step in 24 * TURNS + 1:
		var angle := TAU * step / 24
		points.append(Vector3(radius * sin(angle), height + RISE * step / 24, radius * cos(angle)))
	return add_path(points)


func _build_tower() -> void:
	var top := RISE * TURNS + 5
	var wall := RADIUS - 1.3
	add_mesh(self, cylinder(wall, wall, top + 10), Color("bfa988"), Vector3.UP * (top / 2 - 5))
	add_mesh(self, cylinder(0, RADIUS + 1, 10), RED, Vector3.UP * (top + 5))
	add_block(self, Vector3(3000, 1, 3000), Color("24689c"), Vector3.DOWN * 6)
	for along in range(4, int(_ledge.get_length()), 7):
		var window := add_block(self, Vector3(0.5, 1.9, 1), Color("39456b"), Vector3.ZERO)
		var at := _ledge.sample(along)
		window.rotation.y = atan2(at.x, at.z) + PI / 2
		window.position = _ledge.sample_beside(along, -1.5, 0) + Vector3.UP * 4


func _build_ledge(path: Path3D) -> void:
	var from := 0.0
	for start in GAPS:
		_add_walk(from, start)
		add_marker(path, start).gap_length = GAPS[start]
		from = start + GAPS[start]
		add_coin(self, _ledge.sample_beside((start + from) / 2, 0, 2.4))
		if GAPS[start] > 5:
			_add_ferry(start, from)
	_add_walk(from, _ledge.get_length())
	add_mesh(self, SphereMesh.new(), GOLD, _ledge.sample(_ledge.get_length()) + Vector3.UP * 2.2)


func _add_walk(from: float, to: float) -> void:
	add_beam(_ledge, from, to, Rect2(-1.5, -0.2, 2.8, 0.2), Color("5fae6b"))
	add_beam(_ledge, from, to, Rect2(-1.5, -0.9, 2.6, 0.7), Color("8a6a4f"))


func _add_patrol(from: float, to: float) -> ArcwayFollow3D:
	var patrol := ArcwayFollow3D.new()
	patrol.rotation_mode = ArcwayFollow3D.ROTATION_XY
	patrol.ping_pong = true
	add_parallel(_ledge, from, to, 0, 0).add_child(patrol)
	return patrol


func _add_ferry(from: float, to: float) -> void:
	var ferry := _add_patrol(from + 1.7, to - 1.7)
	ferry.drive = ArcwayFollow3D.DRIVE_TIMED
	ferry.easing = ArcwayFollow3D.EASING_SINE_IN_OUT
	ferry.duration = 3
	add_crate(
		ferry, Vector3(2.2, 0.4, 3.4), Color("7c5cff"), Transform3D(Basis(), Vector3.DOWN * 0.4)
	)
	ferries[from] = ferry


func _add_beetle(at: float) -> void:
	var beetle := _add_patrol(at - 3, at + 3)
	beetle.speed = 2
	beetle.face_travel = true
	add_mesh(beetle, SphereMesh.new(), RED, Vector3.UP * 0.25)
	add_block(beetle, Vector3(0.5, 0.35, 0.4), Color("16233f"), Vector3(0, 0.25, -0.5))
	add_trigger(beetle, Vector3.UP * 0.2, 0.45, _respawn)
	beetles.append(beetle)


func _add_flag(marker: ArcwayMarker3D) -> void:
	add_mesh(marker, cylinder(0.05, 0.05, 2.6), Color.WHITE, Vector3(-0.9, 1.3, 0))
	var flag := add_block(marker, Vector3(0.05, 0.6, 0.9), Color.GRAY, Vector3(-0.9, 2.3, -0.45))
	marker.reached.connect(
		func(_by: Node) -> void:
			_checkpoint = marker.progress
			flag.material_override = paint(GOLD)
	)
