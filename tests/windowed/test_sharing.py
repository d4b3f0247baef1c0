def test_a_shot_is_shown_work_is_stopped_and_a_puzzle_goes_out_and_comes_back(in_window):
    in_window("sharing", screen="1100x900")
