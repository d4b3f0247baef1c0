def test_buttons_never_lock_the_window_and_never_lose_the_move_in_the_hand(in_window):
    in_window("buttons", screen="800x700", real_input=True)


def test_a_click_beside_a_piece_takes_it_and_navigating_keeps_it_in_every_keymap(in_window):
    in_window("navigation", screen="800x700", real_input=True)
