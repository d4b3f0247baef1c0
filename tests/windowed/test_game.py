def test_a_person_plays_a_whole_game_against_a_bot(in_window):
    in_window("game")


def test_the_players_are_remembered_and_an_ending_leads_to_the_next_game(in_window):
    in_window("play_again")


def test_a_round_of_the_standard_rules_is_played_by_mouse(in_window):
    in_window("race")


def test_the_players_search_the_hall_and_are_shown_who_is_caught(in_window):
    in_window("look")


def test_four_players_hide_and_a_magnifier_follows_the_mouse(in_window):
    in_window("family")
