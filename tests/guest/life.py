"""The life of one box, in order. A step is a function of the machine and the table."""

from tests.guest import handsets, hosting, installing, parts, playing, wifi

FROM_A_FRESH_CARD = (
    installing.the_installer_needs_root_and_a_dry_run_does_not,
    installing.it_installs_and_starts_with_no_bus_yet,
    installing.it_boots_to_the_panel_unprivileged,
    parts.doctor_finds_nothing_wrong,
    parts.pads_plugged_in_later_are_greeted,
    parts.the_voice_comes_out_of_a_sound_card,
    parts.the_panel_is_dark_until_its_reset_line_is_driven,
    parts.a_start_that_fails_says_why_on_the_panel,
    parts.a_bad_settings_file_is_reported_on_the_panel,
    parts.doctor_tries_the_pins_and_records_a_shake,
    handsets.doctor_lists_handsets_and_echoes_their_keys,
    handsets.a_buzz_set_and_a_number_pad_play_a_game,
    wifi.a_phone_joins_the_hotspot_and_loads_the_game,
    wifi.a_wrong_password_brings_the_hotspot_back,
    wifi.the_box_joins_a_network_and_serves_the_game_there,
    wifi.the_hotspot_starts_and_stops_from_the_panel,
    hosting.the_host_keeps_a_deck_and_restores_a_backup,
    playing.a_game_starts_from_the_buttons,
    playing.the_popper_rolls_what_the_journal_stores,
    playing.an_unplugged_panel_comes_back,
    playing.phones_are_served_at_the_address_shown,
    playing.the_watchdog_restarts_a_frozen_daemon,
    playing.a_power_cut_loses_no_move_that_was_shown_nor_the_log,
    playing.the_game_is_played_to_its_winner,
    installing.the_last_release_is_installed_and_played,
    installing.an_update_in_mid_game_resumes_it_with_history_whole,
    installing.a_failed_update_leaves_the_old_version_running,
    playing.power_off_from_the_menu_halts_it,
    installing.uninstalling_keeps_games_and_settings,
)
# Another CPU's root is only unpacked, so its apt cannot run the installer.
ON_ANOTHER_CPU = (
    installing.it_was_installed_from_outside,
    installing.it_boots_to_the_panel_unprivileged,
    playing.a_game_starts_from_the_buttons,
    playing.the_popper_rolls_what_the_journal_stores,
    playing.the_game_is_played_to_its_winner,
)


def steps_for(system):
    return FROM_A_FRESH_CARD if system.arch == "amd64" else ON_ANOTHER_CPU
