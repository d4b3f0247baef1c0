def test_other_viewports_and_scenes_stay_usable(in_window):
    in_window("views")


def test_each_mode_starts_at_the_top_of_the_tab_whatever_came_before(in_window):
    in_window("panel_order")
