extends "stage.gd"


func test_a_side_scroller_keeps_its_plane_faces_its_travel_and_shapes_its_jumps() -> void:
	for run in RUNS:
		_set_up(4 * run, 2, 10)
		_hero.planar = true
		_hero.face_travel = true
		_hero.jump_buffer = 0.2
		_block(Vector3(_radius / 2 + 0.1, 0, 0), Vector3(3, 3, 1))
		_run(1.5)
		_expect(absf(_hero.position.x) < 1e-4 and _along(_hero) < 0, ["blocked"])
		_hero.speed *= -1
		_run(0.5)
		at(-_hero.basis.z, Vector3.BACK * _way)
		var jumps := record(_hero.jumped)
		check(_hero.jump(6))
		_hero.cut_jump(0.5)
		_run(0.5)
		check(not _hero.is_on_floor() and _hero.position.y < 0.3 and _hero.jump(6), _title)
		_run(0.5)
		check(jumps.size() == 2 and _hero.position.y > 1, _title)


func test_it_runs_off_an_end_and_transfers_to_a_rail_drawn_the_other_way() -> void:
	for run in RUNS:
		_set_up(run, 4, 20)
		_hero.runs_off_ends = true
		_hero.progress = 100 + _way * 99
		_run(0.6)
		_expect(_along(_hero) > 101 and _hero.position.y < -0.3, ["fell"])
		var from := _hero.position
		check(_hero.transfer(_lane([Vector3(0, -4, -_way * 200), Vector3(0, -4, 0)]), 0.2))
		_run(1)
		var gone := _along(_hero) + _way * from.z
		var is_on_rail := absf(_hero.position.y + 4) < 1e-3
		_expect(is_on_rail and absf(gone / absf(_hero.speed) - 1) < 0.05, ["fell", "landed"])
