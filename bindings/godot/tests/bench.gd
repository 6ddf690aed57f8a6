extends SceneTree
## Times the add-on against Godot. Each figure is the least of several interleaved rounds.

const COUNT := 10000
const FEW := 200
const ROUNDS := 100


## Moves followers as a game would: Godot's by `progress`, once a frame.
class Mover:
	extends Node
	var theirs: Array[PathFollow3D] = []
	var ours: Array[ArcwayFollow3D] = []

	func _physics_process(delta: float) -> void:
		for node in theirs:
			node.progress += 10 * delta
		for node in ours:
			node.progress += 10 * delta


## The usual way to move one node.
class Scripted:
	extends PathFollow3D

	func _physics_process(delta: float) -> void:
		progress += 10 * delta


func _initialize() -> void:
	physics_interpolation = false
	await process_frame
	print("| | Godot | Arcway | ratio |\n|---|--:|--:|--:|")
	_errors()
	await _frames()
	_queries()
	await _meshing()
	quit()


func _row(what: String, unit: String, theirs: float, ours: float) -> void:
	print("| %s | %.2f %s | %.2f %s | %.1f× |" % [what, theirs, unit, ours, unit, theirs / ours])


func _path(curve: Curve3D) -> Path3D:
	var path := Path3D.new()
	path.curve = curve
	root.add_child(path)
	return path


func _track64() -> Curve3D:
	var curve := Curve3D.new()
	curve.add_point(Vector3.ZERO)
	for line in FileAccess.get_file_as_string("res://tests/track64.txt").split("\n", false):
		var numbers := line.split_floats(" ")
		var controls := PackedFloat32Array(Array(numbers)).to_byte_array().to_vector3_array()
		curve.set_point_out(curve.point_count - 1, controls[1] - controls[0])
		curve.add_point(controls[3], controls[2] - controls[3])
	return curve


func _errors() -> void:
	var arch := Curve3D.new()
	arch.add_point(Vector3.ZERO, Vector3.ZERO, Vector3(4.0 / 3, 0, 0))
	arch.add_point(Vector3(4, 4, 0), Vector3(-4.0 / 3, -8.0 / 3, 0))
	_error("the README's curve", arch)
	_error("track64", _track64())


## The worst distance from the true point, which Simpson's rule finds here in doubles.
func _error(title: String, curve: Curve3D) -> void:
	var path := _path(curve)
	var nodes: Array[Node3D] = [PathFollow3D.new(), ArcwayFollow3D.new()]
	var worst: Array[float] = [0.0, 0.0]
	for node in nodes:
		path.add_child(node)
		node.set("loop", false)
	var distance := 0.0
	for segment in curve.point_count - 1:
		for step in 200:
			for sample: Vector2 in [Vector2(0, 1), Vector2(0.5, 4), Vector2(1, 1)]:
				var rate := _bezier(curve, segment, (step + sample.x) / 200, true)
				distance += sample.y * sqrt(rate[0] ** 2 + rate[1] ** 2 + rate[2] ** 2) / 1200
			var truth := _bezier(curve, segment, (step + 1) / 200.0, false)
			for side in 2:
				nodes[side].set("progress", distance)
				var squares := 0.0
				for axis in 3:
					squares += (nodes[side].position[axis] - truth[axis]) ** 2
				worst[side] = maxf(worst[side], sqrt(squares))
	_row("worst position error, " + title, "µm", worst[0] * 1e6, worst[1] * 1e6)
	path.free()


func _bezier(curve: Curve3D, segment: int, t: float, is_rate: bool) -> Array[float]:
	var point: Array[float] = []
	for axis in 3:
		var a := curve.get_point_position(segment)[axis]
		var d := curve.get_point_position(segment + 1)[axis]
		var b := a + curve.get_point_out(segment)[axis]
		var c := d + curve.get_point_in(segment + 1)[axis]
		point.append(
			bezier_derivative(a, b, c, d, t) if is_rate else bezier_interpolate(a, b, c, d, t)
		)
	return point


func _frames() -> void:
	var many := await _frame_times(["theirs", "crowd"], COUNT, 60)
	var kinds: Array[String] = ["empty", "scripted", "ours", "theirs", "ours by script"]
	var few := await _frame_times(kinds, FEW, 400)
	var each := few.map(func(time: float) -> float: return (time - few[0]) * 1000 / FEW)
	# A busy machine seldom leaves a long frame alone, so the nodes get their rate in a short one.
	_row("10,000 instances, a frame", "µs", minf(many[0], each[3] * COUNT / 1000), many[1])
	_row("one node that moves itself, a frame", "ns", each[1], each[2])
	_row("one node that another's script moves, a frame", "ns", each[3], each[4])


## The least time of a whole frame, for each kind of scene.
func _frame_times(kinds: Array[String], count: int, frames: int) -> Array[float]:
	var paths := kinds.map(_populated.bind(count))
	var least: Array[float] = []
	least.resize(kinds.size())
	least.fill(INF)
	for turn in 4 * kinds.size():
		var index := turn % kinds.size()
		for path: Node in paths:
			if path.is_inside_tree():
				root.remove_child(path)
		root.add_child(paths[index])
		await process_frame
		for frame in frames / 4.0:
			var start := Time.get_ticks_usec()
			await process_frame
			least[index] = minf(least[index], Time.get_ticks_usec() - start)
	for path: Node in paths:
		path.free()
	return least


func _populated(kind: String, count: int) -> Path3D:
	var path := _path(_track64())
	var mover := Mover.new()
	path.add_child(mover)
	if kind == "crowd":
		var crowd := ArcwayCrowd3D.new()
		crowd.multimesh = MultiMesh.new()
		crowd.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		crowd.multimesh.instance_count = count
		crowd.speed = 10
		path.add_child(crowd)
	elif kind != "empty":
		for index in count:
			var node := _follower(kind, mover)
			path.add_child(node)
			node.set("progress", index * 1000.0 / count)
	return path


func _follower(kind: String, mover: Mover) -> Node3D:
	if kind == "scripted":
		return Scripted.new()
	if kind == "theirs":
		mover.theirs.append(PathFollow3D.new())
		return mover.theirs[-1]
	var cart := ArcwayFollow3D.new()
	if kind == "ours":
		cart.speed = 10
	else:
		mover.ours.append(cart)
	return cart


func _queries() -> void:
	var curve := _track64()
	var node := _path(curve)
	var live := ArcwayPath3D.of(node)
	var fixed := ArcwayPath3D.from_curve(curve)
	var points := PackedVector3Array()
	seed(1)
	for index in 50:
		var aside := Vector3(randf_range(-5, 5), randf_range(-1, 1), randf_range(-5, 5))
		points.append(fixed.sample(randf() * fixed.get_length()) + aside)
	var least: Array[float] = [INF, INF, INF, INF, INF]
	for turn in ROUNDS:
		var times: Array[int] = [Time.get_ticks_usec()]
		for point in points:
			curve.get_closest_offset(point)
		times.append(Time.get_ticks_usec())
		for point in points:
			fixed.get_closest_offset(point)
		times.append(Time.get_ticks_usec())
		for point in points:
			live.get_closest_offset(point)
		times.append(Time.get_ticks_usec())
		curve.set_point_position(30, curve.get_point_position(30) + Vector3(0, 0.01, 0))
		curve.get_baked_length()
		times.append(Time.get_ticks_usec())
		live.get_length()
		times.append(Time.get_ticks_usec())
		for index in 5:
			least[index] = minf(least[index], times[index + 1] - times[index])
	_row("nearest point, `from_curve`", "µs", least[0] / 50, least[1] / 50)
	_row("nearest point, `of` a node", "µs", least[0] / 50, least[2] / 50)
	_row("rebuilding after an edit", "µs", least[3], least[4])


## Each has a path of its own, and both times include building that again.
func _meshing() -> void:
	var outline := PackedVector2Array(
		[Vector2(-4, 0), Vector2(4, 0), Vector2(4, -1), Vector2(-4, -1)]
	)
	var curves: Array[Curve3D] = [_track64(), _track64()]
	var theirs := CSGPolygon3D.new()
	theirs.mode = CSGPolygon3D.MODE_PATH
	theirs.polygon = outline
	theirs.path_node = ^".."
	_path(curves[0]).add_child(theirs)
	var ours := ArcwayRoad3D.new()
	ours.profile = outline + outline.slice(0, 1)
	_path(curves[1]).add_child(ours)
	var least: Array[float] = [INF, INF]
	for turn in ROUNDS:
		var side := turn % 2
		var start := Time.get_ticks_usec()
		curves[side].set_point_position(30, curves[side].get_point_position(30) + Vector3.UP * 0.01)
		if side == 0:
			await process_frame
		else:
			ours.update()
		least[side] = minf(least[side], Time.get_ticks_usec() - start)
	var meshes: Array[Mesh] = [theirs.get_meshes()[1], ours.mesh]
	var counts := meshes.map(func(mesh: Mesh) -> int: return roundi(mesh.get_faces().size() / 3.0))
	_row("a road after an edit, of %d and %d triangles" % counts, "µs", least[0], least[1])
