\echo Use "CREATE EXTENSION wete" to load this file. \quit

