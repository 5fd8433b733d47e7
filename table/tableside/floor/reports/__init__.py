"""What the floor looks up afterwards: past hands, the shift report and the exports."""
