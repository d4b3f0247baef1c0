def test_other_viewports_and_scenes_stay_usable(in_window):
    in_window("views")
