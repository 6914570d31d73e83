#!/bin/bash
# wete_effect, against statsmodels.
exec scripts/python test/shell/requirements.txt test/shell/effect.py
