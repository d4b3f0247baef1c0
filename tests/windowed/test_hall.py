def test_a_newcomer_builds_the_hall_hides_a_ghost_and_undoes(in_window):
    in_window("hall")
