def test_a_puzzle_is_designed_checked_saved_opened_and_solved(in_window):
    in_window("puzzle")


def test_a_puzzle_is_failed_and_then_solved_in_the_play_view(in_window):
    in_window("solving")


def test_the_editor_takes_a_draft_with_no_solution_to_a_fair_deducible_puzzle(in_window):
    in_window("finishing")
