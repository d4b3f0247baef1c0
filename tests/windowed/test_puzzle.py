def test_a_puzzle_is_designed_checked_saved_opened_and_solved(in_window):
    in_window("puzzle")
