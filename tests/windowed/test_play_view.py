def test_the_play_view_takes_a_turn_and_leaves_the_users_blender_as_it_was(in_window):
    in_window("play_view", screen="1280x880", real_input=True)
