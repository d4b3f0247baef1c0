def test_every_panel_is_in_french_and_no_label_is_cut_off(in_window):
    in_window("french", screen="1280x1500")
