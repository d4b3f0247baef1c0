def test_a_person_plays_a_whole_game_against_a_bot(in_window):
    in_window("game", seconds=600)
