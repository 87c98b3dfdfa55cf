import io

import xlsxwriter


def xlsx(**sheets):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"default_date_format": "d/m/yy h:mm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return file.getvalue()
