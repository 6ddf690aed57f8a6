extends SceneTree
## Runs every `test_` method of the suites named after `--`. An unexpected error is a failure.

const Suite := preload("suite.gd")


class Errors:
	extends Logger
	var seen: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notify: bool,
		_type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		seen.append(code + rationale)


func _initialize() -> void:
	var errors := Errors.new()
	OS.add_logger(errors)
	await process_frame
	var passed := 0
	var failed := 0
	for suite_name in OS.get_cmdline_user_args():
		var script: GDScript = load("res://tests/%s_test.gd" % suite_name)
		if script == null or not script.can_instantiate():
			failed += 1
			continue
		for method in script.get_script_method_list():
			var test: String = method.name
			if not test.begins_with("test_"):
				continue
			var suite: Suite = script.new()
			suite.errors = errors.seen
			root.add_child(suite)
			await suite.call(test)
			var checks := suite.checks
			suite.queue_free()
			await process_frame
			await process_frame
			if checks > 0 and errors.seen.is_empty():
				passed += 1
			else:
				failed += 1
				printerr("FAILED %s: %s" % [suite_name, test])
			errors.seen.clear()
	OS.remove_logger(errors)
	print("%d passed, %d failed" % [passed, failed])
	quit(0 if failed == 0 and passed > 0 else 1)
