def test_peeks_agree_with_sight_and_the_board_hides_no_ghost(in_window):
    in_window("painting")
