# shellcheck shell=bash
# Steps of ./dev check-release that get the Python package and the crate as their users do.

release_step_wheel() { release_pytest tests/install/test_wheel.py; }

release_step_crate() { release_pytest tests/install/test_crate.py; }
