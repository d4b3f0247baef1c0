def test_the_play_view_takes_a_turn_and_leaves_the_users_blender_as_it_was(in_window):
    in_window("play_view", screen="1280x880", real_input=True)


def test_slow_frames_lose_no_click_and_quitting_takes_a_borrowed_hall_away(in_window):
    in_window("slow_frames", screen="1280x880", real_input=True)
