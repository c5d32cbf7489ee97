"""Everything between the command line and JupyterLab: launching, saving and slides."""
