def test_version(perfkit):
    assert perfkit("--version").stdout.startswith("perfkit 0.")


def test_unknown_command_is_a_wrong_call(perfkit):
    result = perfkit("summarise", status=2)
    assert "there is no command 'summarise'" in result.stderr
    assert result.stdout == ""
