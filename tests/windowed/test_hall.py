def test_a_newcomer_builds_the_hall_hides_a_ghost_and_undoes(in_window):
    in_window("hall")


def test_work_stops_and_the_hall_goes_on_after_undo_reopening_and_disabling(in_window):
    in_window("lifetime", screen="1000x700")


def test_a_click_that_is_cancelled_or_fails_leaves_all_as_it_was(in_window):
    in_window("dialogs", screen="800x600")
