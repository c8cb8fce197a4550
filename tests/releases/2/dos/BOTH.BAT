@echo off
echo first > FIRST.TXT
greet < name.txt > hello.txt
echo done
