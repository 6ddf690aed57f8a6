extends Node3D
## What every test has: checks, and a few curves.

var errors: Array[String]
var checks := 0


func check(holds: bool, what: String = "") -> void:
	checks += 1
	if not holds:
		push_error("check failed: " + what)


func same(got: Variant, wanted: Variant) -> void:
	var holds: bool = got == wanted
	check(holds, "%s is not %s" % [got, wanted])


func near(got: float, wanted: float, within: float = 1e-5) -> void:
	check(absf(got - wanted) <= within, "%s is not within %s of %s" % [got, within, wanted])


func at(got: Vector3, wanted: Vector3, within: float = 1e-4) -> void:
	check(got.distance_to(wanted) <= within, "%s is not within %s of %s" % [got, within, wanted])


## Checks that the action prints one error, with these words in it.
func refuses(words: String, action: Callable) -> void:
	var before := errors.size()
	action.call()
	var printed := errors.slice(before)
	errors.resize(before)
	check(printed.size() == 1 and words in printed[0], "%s does not say %s" % [printed, words])


func frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func polyline(points: Array[Vector3]) -> Path3D:
	var path := Path3D.new()
	path.curve = Curve3D.new()
	for point in points:
		path.curve.add_point(point)
	add_child(path)
	return path


## 100 long, along -z.
func line() -> Path3D:
	return polyline([Vector3.ZERO, Vector3(0, 0, -100)])


## A climbing, banked S.
func bends() -> Path3D:
	var path := polyline([])
	path.curve.add_point(Vector3.ZERO, Vector3.ZERO, Vector3(0, 0, -8))
	path.curve.add_point(Vector3(12, 3, -20), Vector3(-5, -1, 5), Vector3(5, 1, -5))
	path.curve.add_point(Vector3(10, 6, -45), Vector3(4, 0, 7), Vector3.ZERO)
	return path


func follow(path: Path3D, speed: float = 0.0) -> ArcwayFollow3D:
	var cart := ArcwayFollow3D.new()
	cart.speed = speed
	path.add_child(cart)
	return cart


func mark(path: Path3D, progress: float) -> ArcwayMarker3D:
	var marker := ArcwayMarker3D.new()
	marker.progress = progress
	path.add_child(marker)
	return marker


## A list that grows by the first argument of each emission, or by null.
func record(emitted: Signal) -> Array:
	var seen := []
	emitted.connect(
		func(first: Variant = null, _second: Variant = null) -> void: seen.append(first)
	)
	return seen
