extends "suite.gd"
## Sets up the runner's scenes on the engine's physics. Each is a seeded scan over shapes, speeds,
## ticks, phases and directions. Obstacles are laid out by their way along the run.

const RUNS := 60
const EVENTS: Array[String] = ["fell", "landed", "blocked", "slid", "held", "bumped", "pushed"]

var _random := RandomNumberGenerator.new()
var _stage: Node3D
var _hero: ArcwayRunner3D
var _events: Array[String] = []
var _colliders: Array[Node3D] = []
var _shape: Shape3D
var _radius: float
var _tick: float
var _way: float
var _title: String


func _set_up(run: int, slowest: float, fastest: float) -> void:
	if _stage:
		_stage.free()
	_random.seed = hash(run)
	_stage = Node3D.new()
	add_child(_stage)
	_radius = _random.randf_range(0.2, 0.5)
	_tick = 1.0 / [30, 60, 120][run % 3]
	_way = -1.0 if run % 5 < 2 else 1.0
	var capsule := CapsuleShape3D.new()
	capsule.radius = _radius
	capsule.height = 1.8
	var box := BoxShape3D.new()
	box.size = Vector3(2 * _radius, 1.8, 2 * _radius)
	_shape = box if run % 4 == 3 else capsule
	_hero = ArcwayRunner3D.new()
	_hero.lane = _lane([Vector3(0, 0, 100), Vector3(0, 0, -100)])
	_hero.progress = 100 - _way * _random.randf_range(1, 2)
	_hero.speed = _way * slowest * pow(fastest / slowest, _random.randf())
	_add(_hero, _shape, Vector3.UP * 0.9)
	_hero.set_physics_process(false)
	_events.clear()
	_colliders.clear()
	for event in EVENTS:
		_hero.connect(
			event,
			func(collider: Node3D = null, _normal := Vector3.ZERO) -> void:
				_events.append(event)
				_colliders.append(collider)
		)
	_title = "run %d, %s %.2f at %.1f" % [run, _shape.get_class(), _radius, _hero.speed]


func _lane(points: Array[Vector3]) -> Path3D:
	var path := polyline(points)
	path.reparent(_stage)
	return path


func _add(body: PhysicsBody3D, shape: Shape3D, at: Vector3) -> PhysicsBody3D:
	var node := CollisionShape3D.new()
	node.shape = shape
	node.position = at
	body.add_child(node)
	_stage.add_child(body)
	return body


## A box between two corners, each given as x, y and the way along.
func _block(low: Vector3, high: Vector3, body: PhysicsBody3D = null) -> PhysicsBody3D:
	var box := BoxShape3D.new()
	box.size = high - low
	return _add(body if body else StaticBody3D.new(), box, (low + high) / 2 * Vector3(1, 1, -_way))


func _along(body: Node3D) -> float:
	return -_way * body.position.z


func _run(seconds: float) -> void:
	for tick in ceili(seconds / _tick):
		_hero.advance(_tick)


func _run_to(along: float) -> void:
	_run((along - _along(_hero)) / absf(_hero.speed))


func _expect(holds: bool, events: Array[String]) -> void:
	check(holds and _events == events, "%s: %s at %s" % [_title, _events, _hero.position])


func _stand(along: float, height: float) -> void:
	var speed := _hero.speed
	_hero.speed = 0
	_hero.place(100 + _way * along, height + 0.03)
	_run(0.3)
	_hero.speed = speed
	_events.clear()
