"""Files are replaced whole, or left as they were."""

import pytest

from tableside.common.saving import replacing, save


def test_a_link_and_its_permissions_outlast_a_save(tmp_path):
    (file := tmp_path / "chips.csv").write_bytes(b"old")
    file.chmod(0o640)
    (link := tmp_path / "link.csv").symlink_to(file)
    save(link, b"new")
    assert (link.is_symlink(), file.read_bytes()) == (True, b"new")
    assert file.stat().st_mode & 0o777 == 0o640


def test_a_private_file_is_its_owners_alone_even_after_a_power_cut_left_a_draft(tmp_path):
    (tmp_path / ".pins.json.new").touch(0o644)
    save(file := tmp_path / "pins.json", b"{}", private=True)
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path):
    (file := tmp_path / "table.toml").write_bytes(b"old")
    with pytest.raises(ValueError, match="no camera"), replacing(file, b"new"):
        raise ValueError("no camera")
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == {"table.toml": b"old"}
