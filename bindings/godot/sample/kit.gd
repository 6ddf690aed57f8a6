extends Node3D
## What both games build their levels from.

const GOLD := Color("ffc933")
const RED := Color("e5484d")

var coins := 0
var mishaps := 0
var is_won := false

var _paints: Dictionary[Color, StandardMaterial3D] = {}
var _label := Label.new()
var _time := 0.0


func _init() -> void:
	var sky := ProceduralSkyMaterial.new()
	sky.sky_top_color = Color("2f6fd0")
	sky.sky_horizon_color = Color("ffd9b8")
	sky.ground_horizon_color = Color("ffd9b8")
	sky.ground_bottom_color = Color("3d7fb8")
	var world := WorldEnvironment.new()
	world.environment = Environment.new()
	world.environment.background_mode = Environment.BG_SKY
	world.environment.sky = Sky.new()
	world.environment.sky.sky_material = sky
	world.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	world.environment.ambient_light_color = Color(0.6, 0.6, 0.7)
	add_child(world)
	var sun := DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-50, 30, 0)
	sun.light_energy = 0.55
	sun.shadow_enabled = true
	add_child(sun)
	_label.position = Vector2(24, 16)
	_label.add_theme_font_size_override("font_size", 26)
	_label.add_theme_constant_override("outline_size", 6)
	add_child(_label)


func _process(delta: float) -> void:
	_time += 0.0 if is_won else delta
	_label.text = "Coins %d    Mishaps %d    %.1f s" % [coins, mishaps, _time]
	if is_won:
		_label.text += "\nYou made it! Escape goes back to the menu."
	elif _time < 4:
		_label.text += "\nLeft and right to move, space to jump"
	if Input.is_action_just_pressed("ui_cancel"):
		get_tree().change_scene_to_file("res://menu.tscn")


func paint(color: Color) -> StandardMaterial3D:
	if color not in _paints:
		_paints[color] = StandardMaterial3D.new()
		_paints[color].albedo_color = color
	return _paints[color]


func add_mesh(parent: Node, mesh: Mesh, color: Color, at := Vector3.ZERO) -> MeshInstance3D:
	var node := MeshInstance3D.new()
	node.mesh = mesh
	node.material_override = paint(color)
	node.position = at
	parent.add_child(node)
	return node


func add_block(parent: Node, size: Vector3, color: Color, at: Vector3) -> MeshInstance3D:
	var mesh := BoxMesh.new()
	mesh.size = size
	return add_mesh(parent, mesh, color, at)


func add_shape(body: Node, shape: Shape3D, height: float) -> void:
	var node := CollisionShape3D.new()
	node.shape = shape
	node.position.y = height
	body.add_child(node)


func cylinder(top: float, bottom: float, height: float) -> CylinderMesh:
	var mesh := CylinderMesh.new()
	mesh.top_radius = top
	mesh.bottom_radius = bottom
	mesh.height = height
	mesh.radial_segments = 24
	return mesh


## A solid box that stands on its origin, and may be carried by its parent.
func add_crate(parent: Node, size: Vector3, color: Color, at: Transform3D) -> AnimatableBody3D:
	var body := AnimatableBody3D.new()
	body.sync_to_physics = false
	body.transform = at
	var shape := BoxShape3D.new()
	shape.size = size
	add_shape(body, shape, size.y / 2)
	add_block(body, size, color, Vector3.UP * size.y / 2)
	parent.add_child(body)
	return body


## A ball that calls `touched` when the hero enters it.
func add_trigger(parent: Node, at: Vector3, radius: float, touched: Callable) -> Area3D:
	var area := Area3D.new()
	var shape := SphereShape3D.new()
	shape.radius = radius
	add_shape(area, shape, 0)
	area.collision_mask = 2
	area.position = at
	area.body_entered.connect(touched.unbind(1))
	parent.add_child(area)
	return area


func add_coin(parent: Node, at: Vector3) -> void:
	var area := add_trigger(parent, at, 0.5, func() -> void: coins += 1)
	area.body_entered.connect(area.queue_free.unbind(1))
	var disc := add_mesh(area, cylinder(0.35, 0.35, 0.1), GOLD)
	disc.rotation.x = PI / 2
	var spin := disc.create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	spin.tween_property(disc, "rotation:y", TAU, 2).from(0.0)


## A smooth Path3D through the points.
func add_path(points: PackedVector3Array) -> Path3D:
	var shape := ArcwayPath3D.from_waypoints(points)
	var path := Path3D.new()
	path.curve = Curve3D.new()
	for index in points.size():
		var here := shape.get_point_offset(index)
		var behind := here - shape.get_point_offset(maxi(index - 1, 0))
		var ahead := shape.get_point_offset(mini(index + 1, points.size() - 1)) - here
		var third := shape.sample_forward(here) / 3
		path.curve.add_point(points[index], -third * behind, third * ahead)
	add_child(path)
	return path


## A Path3D beside a stretch of another path.
func add_parallel(path: ArcwayPath3D, from: float, to: float, right: float, up: float) -> Path3D:
	var points := PackedVector3Array()
	var count := ceili((to - from) / 2)
	for index in count + 1:
		points.append(path.sample_beside(lerpf(from, to, float(index) / count), right, up))
	return add_path(points)


func add_marker(path: Path3D, progress: float) -> ArcwayMarker3D:
	var marker := ArcwayMarker3D.new()
	marker.progress = progress
	path.add_child(marker)
	return marker


## Sweeps a rectangle, in right and up, along a stretch of a path.
func add_beam(path: ArcwayPath3D, from: float, to: float, section: Rect2, color: Color) -> void:
	var low := section.position
	var high := section.end
	var corners: Array[Vector3] = [
		Vector3(low.x, high.y, 0),
		Vector3(high.x, high.y, 0),
		Vector3(high.x, low.y, 0),
		Vector3(low.x, low.y, 0)
	]
	var count := ceili((to - from) / 0.7)
	var distances := PackedFloat64Array()
	for index in count + 1:
		distances.append(lerpf(from, to, float(index) / count))
	var rings := path.sample_transforms(distances)
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	tool.set_smooth_group(-1)
	for index in count:
		for side in 4:
			for corner: int in [0, 2, 1, 1, 2, 3]:
				tool.add_vertex(rings[index + (corner >> 1)] * corners[(side + (corner & 1)) % 4])
	for corner: int in [0, 1, 2, 0, 2, 3]:
		tool.add_vertex(rings[0] * corners[corner])
	for corner: int in [2, 1, 0, 3, 2, 0]:
		tool.add_vertex(rings[count] * corners[corner])
	tool.generate_normals()
	add_mesh(self, tool.commit(), color)


func add_hero(lane: Path3D) -> ArcwayRunner3D:
	var hero := ArcwayRunner3D.new()
	hero.lane = lane
	hero.collision_layer = 2
	hero.gravity = 26
	hero.jump_buffer = 0.12
	var shape := CapsuleShape3D.new()
	shape.radius = 0.4
	shape.height = 1.5
	add_shape(hero, shape, 0.75)
	var mesh := CapsuleMesh.new()
	mesh.radius = 0.4
	mesh.height = 1.5
	add_mesh(hero, mesh, Color("ff7a1a"), Vector3(0, 0.75, 0))
	add_block(hero, Vector3(0.6, 0.22, 0.4), Color("16233f"), Vector3(0, 1.12, -0.24))
	add_block(hero, Vector3(0.5, 0.55, 0.3), Color.WHITE, Vector3(0, 0.8, 0.42))
	add_child(hero)
	return hero


## Birds that stream along a path.
func add_flock(path: Path3D, count: int) -> void:
	var bird := PrismMesh.new()
	bird.size = Vector3(0.7, 0.12, 0.25)
	var flock := ArcwayCrowd3D.new()
	flock.multimesh = MultiMesh.new()
	flock.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	flock.multimesh.mesh = bird
	flock.multimesh.instance_count = count
	flock.material_override = paint(Color.WHITE)
	flock.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	path.add_child(flock)
	var speeds := PackedFloat64Array()
	var offsets := PackedFloat64Array()
	for index in count:
		speeds.append(randf_range(5, 9))
		offsets.append(randf_range(-3, 3))
	flock.set_speeds(speeds)
	flock.set_offsets(offsets)
