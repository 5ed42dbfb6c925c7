// Databricks notebook source
val twice = (n: Int) => 2 * n
