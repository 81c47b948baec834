# How folders_format_1.tar.xz was made: with release 0.1.0, in an empty folder.
printf "id,name\n1,Élodie Dvořák\n2,王小明\n" > class.csv
printf 'id,means\n1,"90, 1"\n2,"1, 90"\n' > form.csv
mkdir wording wording/homework
pcasteps templates all
sed 's/^Carry out/Due on Monday. Carry out/' all/homework/sheet.j2 > wording/homework/sheet.j2
rm -r all
made="pcasteps generate --roster class.csv --seed 1 --divisor n-1 --ask means,eigenvalues -o"
$made plain --per-student
$made plain --format pdf
$made plain --format moodle
$made options --format beamer --fragment --digits 5 --style lecture --method shift --code r --exact
$made mixed --format github --digits 2
$made mixed --format ascii
$made notation --format latex --notation eigenvalue=k
$made templates --templates wording
$made quiz --format moodle --style brief
pcasteps grade plain form.csv -o full --no-figures --format latex
pcasteps grade plain form.csv -o full --no-figures --format pdf
pcasteps grade plain form.csv -o hinted
pcasteps grade plain form.csv -o hinted --hints --format json
tar --owner=0 --group=0 --numeric-owner -cJf folders_format_1.tar.xz *
