# How folders_format_1.tar.xz was made: with release 0.1.0, in an empty folder.
printf "id,name\n1,Élodie Dvořák\n2,王小明\n" > class.csv
printf 'id,means\n1,"90, 1"\n2,"1, 90"\n' > form.csv
printf 'id,means,eigenvalues\n1,"6, 4","7, 5"\n' > early.csv
mkdir wording
pcasteps templates all
sed 's/The first error/Look again/; s/^Everything that/It should be said that all that/' all/report.j2 > wording/report.j2
rm -r all
made="pcasteps generate --roster class.csv --seed 1 --divisor n-1 --ask means,eigenvalues -o"
$made plain --per-student
$made plain --format pdf
$made plain --format moodle
$made options --format beamer --fragment --digits 5 --style lecture --method shift --code r --exact
$made mixed --format github --digits 2
$made mixed --format ascii
$made notation --format latex --notation eigenvalue=k
$made quiz --format moodle --style brief
pcasteps grade plain form.csv -o full --no-figures --format latex
pcasteps grade plain form.csv -o full --no-figures --format pdf
pcasteps grade plain form.csv -o hinted
pcasteps grade plain form.csv -o hinted --hints --format json
pcasteps grade plain form.csv -o usual
pcasteps grade plain early.csv -o early --hints
pcasteps grade plain form.csv -o reworded --hints --templates wording
pcasteps grade plain form.csv -o compiled --no-figures --format latex
pcasteps grade plain form.csv -o compiled --no-figures --hints --format html
for format in github beamer html text ascii json; do
  pcasteps grade plain form.csv -o "full-$format" --no-figures --format $format
done
rm -r wording
tar --owner=0 --group=0 --numeric-owner -cJf folders_format_1.tar.xz *
