"""The key and RFID panel: its protocol, the serial bridge, and what its reports mean."""
